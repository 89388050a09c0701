// Each figure of lesson 7, worked as its caption asks, and networks in the lab.

import { readFileSync } from "node:fs";
import { Figure, PHONE, expect, figureIn, openLab, spot, swipe, test } from "./support.js";

async function open(page, name) {
  await page.goto("networks.html");
  return settled(await figureIn(page, name).reach());
}

async function settled(figure) {
  await expect(figure.root.locator("[aria-busy]")).toHaveCount(0, { timeout: 30_000 });
  return figure;
}

const part = (figure, name) => figure.root.locator(`[data-part=${name}]`);
const drawing = (figure, name) => part(figure, name).locator("canvas.moving").evaluate((canvas) => canvas.toDataURL());
const choose = (figure, menu, label) => figure.named("combobox", menu).selectOption({ label });
const scene = (figure) => figure.root.evaluate((element) => element.scene);
const LONG = "rows=spirals&layers=64,64,12&optimizer=adam&rate=0.001&steps=100000";

test("the whole run follows the rate before it is let go, and undo brings back the very picture", async ({ page }) => {
  const figure = await open(page, "spirals");
  const [words, picture] = [await figure.status.innerText(), await figure.picture("shade")];
  expect(words).toMatch(/^After 2000 steps .* Wrong: 0 of 200/);
  await figure.slideTo(0.05);
  await expect(figure.status).toHaveText(/^After 2000 steps .* Wrong: [1-9]\d+ of 200/);
  expect(await figure.picture("shade")).not.toBe(picture);
  await page.mouse.up();
  await figure.button("Undo").click();
  await expect(figure.status).toHaveText(words);
  await expect.poll(() => figure.picture("shade")).toBe(picture);
  await figure.step.press("Home");
  await expect.poll(() => figure.picture("shade")).not.toBe(picture);
});

test("workers and the page's own thread give the same run", async ({ page }) => {
  const link = "rows=spirals&task=signs&layers=16,16&rate=0.2&steps=4000&show=sharpness";
  const read = async () => {
    await page.goto("about:blank");
    const figure = await settled(await openLab(page, link));
    return [await figure.status.innerText(), await figure.root.getByLabel(/^The sharpness/).getAttribute("aria-label")];
  };
  const withWorkers = await read();
  expect(page.workers().length).toBeGreaterThan(0);
  await page.route("**/errand-worker.js", (route) => route.abort());
  expect(await read()).toEqual(withWorkers);
});

test("a worker leaves a long errand that is no longer wanted", async ({ page }) => {
  const figure = await openLab(page, "rows=spirals(200000)&layers=64,64,64,64,64,64&steps=1&show=sharpness");
  await expect(figure.root.getByLabel(/^The sharpness.* not measured yet/)).toBeAttached();
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await page.evaluate(() => (location.hash = "rows=moons(40)&layers=2&steps=9000&show=sharpness"));
  await ended;
  await expect((await settled(figure)).status).toHaveText(/^After 9000 steps/);
});

test("the directions of least squares follow the rate", async ({ page }) => {
  const figure = await open(page, "directions");
  const before = await drawing(figure, "modes");
  await expect(part(figure, "modes")).toContainText("2/β = 0.547");
  await figure.enter(figure.rate, 0.5);
  await expect.poll(() => drawing(figure, "modes")).not.toBe(before);
});

test("a far point turns the logistic line", async ({ page }) => {
  const figure = await open(page, "logistic");
  await expect(figure.reading("Angle to the SVM’s line")).toHaveText("23.2°");
  await figure.drag(figure.button(/^Point 2, /), 0, -120);
  await expect(figure.reading("Angle to the SVM’s line")).not.toHaveText("23.2°");
});

test("values go forward and slopes come back, a node at a time", async ({ page }) => {
  const figure = await open(page, "backprop");
  await figure.button("Next node").click();
  await expect(part(figure, "pass")).toHaveText("Forward: “tanh” takes 0.5, and gives 0.462.");
  await figure.named("slider", "Node").press("End");
  await expect(part(figure, "pass")).toContainText("passes on −0.119. The variables now hold the gradient.");
  await figure.button("Start again").click();
  await expect(part(figure, "pass")).toContainText("Only the variables");
});

test("a unit is shown large, and two units cannot close the ring", async ({ page }) => {
  const figure = await open(page, "units");
  const { x, y } = await spot(part(figure, "diagram").locator(".plot"), 0.5, 0.32);
  await page.mouse.click(x, y);
  await expect.poll(async () => (await figure.numbers("unit"))?.[0]).toBe(1);
  await page.mouse.click(x, y);
  await expect.poll(() => figure.numbers("unit")).toBeUndefined();
  await figure.button("Remove a unit from layer 1").click({ clickCount: 2 });
  await expect(figure.status).toContainText("Wrong: 12 of 80");
  await figure.button("Add a layer").click();
  expect(await figure.numbers("layers")).toEqual([2, 2]);
});

test("the handle walks from a network to its twin, over a rise", async ({ page }) => {
  const figure = await open(page, "chord");
  await expect(part(figure, "between-runs")).toContainText("rises 0.93 above the chord");
  const [handle, before] = [figure.button(/^On the line/), await figure.picture("shade")];
  await figure.drag(handle, 110, 0);
  await expect.poll(() => figure.picture("shade")).not.toBe(before);
  const [way] = await figure.numbers("way");
  await handle.press("ArrowRight");
  expect((await figure.numbers("way"))[0]).toBeGreaterThan(way);
});

test("the run is on its plane only at its ends", async ({ page }) => {
  const figure = await open(page, "plane");
  await expect(part(figure, "weight-plane")).toContainText("Its loss is 0.547, and that under its shadow is 0.626");
  await figure.step.press("End");
  await expect(part(figure, "weight-plane")).toContainText("lies on the plane");
});

test("the sharpness settles at 2/α as the rate changes", async ({ page }) => {
  const figure = await open(page, "edge");
  for (const rate of [0.1, 0.2]) {
    await figure.enter(figure.rate, rate);
    const last = async () => Number((await figure.root.getByLabel(/^The sharpness/).getAttribute("aria-label")).match(/to ([\d.]+)/)?.[1]);
    await expect.poll(async () => (rate * (await last())) / 2).toBeCloseTo(1, 1);
  }
});

test("a long run overfits, and weight decay stops it", async ({ page }) => {
  const figure = await open(page, "overfit");
  await page.getByText("The training loss falls, and the held-out loss rises").click();
  await page.getByRole("group", { name: /What do 2000 steps do/ }).getByRole("button", { name: "Run it" }).click();
  await expect(figure.status).toContainText(/After 2000 steps .* Wrong: 0 of 70 in training, 17 of 70/);
  await figure.enter(figure.named("textbox", "Weight decay value"), 0.005);
  await expect(figure.status).toContainText("Wrong: 5 of 70 in training, 11 of 70");
});

test("the penguins go from a file to three classes to a link that repeats the run", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const figure = await openLab(page);
  await figure.button("Network").first().click();
  await figure.root.getByLabel("Open a table").setInputFiles("www/samples/penguins.csv");
  await expect(part(figure, "reading")).toContainText("4–8–8–3");
  await choose(figure, "Held out", "25%");
  await expect(figure.status).toHaveText(/Wrong: 0 of 256 in training, [0-4] of 86 held out/);
  await expect(part(figure, "marks")).toContainText(/Adelie.*Chinstrap.*Gentoo/);
  const words = await (await settled(figure)).status.innerText();
  await figure.button("Copy link").click();
  const other = await context.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(new Figure(other.locator("downhill-figure")).status).toHaveText(words);

  await page.reload();
  await figure.button("4 features").click();
  await figure.button("Body mass (g)").click();
  await expect(part(figure, "reading")).toContainText("3–8–8–3");
});

test("two rules race on one network, and the run exports to PyTorch", async ({ page }) => {
  const figure = await openLab(page, "rows=moons(60)&layers=6&rate=0.1&steps=300&show=pins");
  await figure.button("Pin this run").click();
  await choose(figure, "Rule", "Adam");
  await expect(figure.root.locator(".race tbody tr")).toHaveText([/Adam 0\.1\s*300\s*0\.\d+/, /Plain 0\.1\s*300\s*0\.\d+/]);
  await figure.button("Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), figure.button("Python").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("torch.optim.Adam(model.parameters(), lr=rate");
});

test("a long run can be stopped and taken up again, and a change drops it", async ({ page }) => {
  const figure = await openLab(page, LONG);
  await expect(figure.status).toHaveText(/\d{3,} of 100000 steps so far/);
  const link = await scene(figure);
  await figure.button("Stop").click();
  await expect(figure.status).toContainText("Stopped short of its 100000 steps. After");
  await figure.button("Go on").click();
  await expect(figure.status).toContainText("so far");
  expect(await scene(figure)).toBe(link);
  await figure.enter(figure.named("textbox", "Steps"), 20);
  await expect(figure.status).toContainText("After 20 steps");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a swipe over the network scrolls, and a tap adds a point in the lab", async ({ page }) => {
    const figure = await open(page, "units");
    const [link, top] = [await scene(figure), await page.evaluate(() => scrollY)];
    await swipe(page, [await spot(part(figure, "diagram").locator(".plot")), 0, -90]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top);
    expect(await scene(figure)).toBe(link);
    const lab = await openLab(page, "rows=&layers=3");
    await expect(lab.status).toContainText("Add some points");
    await lab.plot.tap();
    await expect(lab.status).toContainText("Wrong: 0 of 1");
  });
});
