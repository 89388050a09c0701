// Each figure of lesson 6, worked as its caption asks, and kernels in the lab.

import { readFileSync } from "node:fs";
import { PHONE, expect, figureIn, openLab, spot, swipe, test } from "./support.js";

async function open(page, name) {
  await page.goto("kernels.html");
  return figureIn(page, name).reach();
}

const point = (figure, number) => figure.button(new RegExp(`^Point ${number}, `));
const part = (figure, name) => figure.root.locator(`[data-part=${name}]`);
const drawing = (figure, name, layer = "moving") => part(figure, name).locator(`canvas.${layer}`).evaluate((canvas) => canvas.toDataURL());
const mistakes = async (figure) => (await figure.status.innerText()).match(/(\d+) of \d+ in training, and (\d+) of/).slice(1).map(Number);
const choose = (figure, menu, label) => figure.named("combobox", menu).selectOption({ label });

test("the shading follows a point before it is let go, and undo brings back the very picture", async ({ page }) => {
  const figure = await open(page, "curved");
  const first = await figure.picture("shade");
  await figure.pull(point(figure, 2), -40, 90);
  await expect.poll(() => figure.picture("shade")).not.toBe(first);
  await page.mouse.up();
  await figure.button("Undo").click();
  await expect.poll(() => figure.picture("shade")).toBe(first);
});

test("one multiplier takes the other with it, and the gap closes at a quarter", async ({ page }) => {
  const figure = await open(page, "dual");
  const handle = figure.button(/^Multiplier 1, /);
  await figure.drag(handle, 0, -15);
  const [first, second] = await figure.numbers("multipliers");
  expect([first > 0.1 && first < 0.25, second]).toEqual([true, first]);
  await expect(figure.status).toContainText(`the dual value, ${Number((2 * first - 4 * first ** 2).toPrecision(4))},`);
  await handle.press("Shift+ArrowUp");
  await figure.drag(handle, 0, -300);
  expect(await figure.numbers("multipliers")).toEqual([0.5, 0.5]);
  await figure.button("The best").click();
  await expect(figure.status).toContainText("Both values are 0.25");
  await figure.button("Zero").click();
  await expect(figure.status).toContainText("The gap is 1.");
});

test("a point dragged into the other class takes the multiplier C", async ({ page }) => {
  const figure = await open(page, "kinds");
  const staircase = figure.root.getByLabel(/^Multipliers against margins/);
  await expect(staircase).toHaveAccessibleName(/9 are zero, 3 are between zero and C, and 0 are C/);
  await figure.button("Soft").click();
  const [from, to] = [await spot(point(figure, 4)), await spot(point(figure, 9))];
  await figure.drag(point(figure, 4), to.x - from.x - 20, to.y - from.y);
  await expect(staircase).toHaveAccessibleName(/and [1-9] are C/);
  const before = await figure.picture();
  const { x, y } = await spot(staircase, 0.95, 0.8);
  await page.mouse.click(x, y);
  await expect.poll(() => figure.picture()).not.toBe(before);
});

test("SMO goes a pair at a time, by button or by key, until the gap closes", async ({ page }) => {
  const figure = await open(page, "smo");
  await figure.button("Next pair").click();
  await expect(figure.status).toContainText("multiplier 1 from 0 to 0.111, and 5 from 0 to 0.111");
  // Rounding breaks a tie here, and must do so as it did when the lesson's numbers were checked.
  await figure.button("Next pair").click();
  await expect(figure.status).toContainText("The gap is 0.447");
  await figure.step.press("End");
  await expect(figure.status).toContainText("The gap has closed");
  await expect(figure.button("Next pair")).toBeDisabled();
  await figure.button("Step back").click();
  await expect(figure.status).toContainText("The gap is");
});

test("the rings rise, a plane cuts them, and the bowl turns", async ({ page }) => {
  const figure = await open(page, "lift");
  await expect(figure.status).toContainText("Raise the points");
  await figure.named("slider", "Lift").press("End");
  await expect(figure.status).toContainText("Wrong: 0 of 32");
  const before = await drawing(figure, "lift");
  await figure.drag(figure.root.getByLabel(/^The lifted points/), 60, 0);
  expect(await figure.numbers("turn")).toEqual([55, 16]);
  await expect.poll(() => drawing(figure, "lift")).not.toBe(before);
});

test("XOR has no boundary at degree 1, and has one at degree 2", async ({ page }) => {
  const figure = await open(page, "xor");
  await expect(figure.status).toContainText("No boundary");
  await figure.named("slider", "Degree").press("ArrowRight");
  await expect(figure.status).toContainText("Wrong: 0 of 4");
  await figure.enter(figure.named("textbox", "Degree value"), 2.5);
  await expect(figure.alert).toContainText("whole number");
  expect(await figure.numbers("degree")).toEqual([2]);
});

test("wide bumps cannot follow the labels, and the line of the cut goes with a point", async ({ page }) => {
  const figure = await open(page, "bumps");
  const before = await drawing(figure, "bumps");
  await figure.drag(point(figure, 3), 0, -40);
  await expect.poll(() => drawing(figure, "bumps")).not.toBe(before);
  await expect(figure.status).toContainText("Wrong: 0 of 6");
  await figure.named("slider", "γ").press("Home");
  await expect(figure.status).toContainText(/Wrong: [1-3] of 6/);
});

test("a row of the Gram matrix is shown on the points, and the matrix follows γ", async ({ page }) => {
  const figure = await open(page, "gram");
  const [points, matrix] = [await figure.picture(), await drawing(figure, "gram", "shade")];
  await figure.root.getByLabel(/^The Gram matrix of 10/).click();
  await expect.poll(() => figure.picture()).not.toBe(points);
  await figure.named("slider", "γ").press("End");
  await expect.poll(() => drawing(figure, "gram", "shade")).not.toBe(matrix);
});

test("narrow bumps are perfect in training, and poor on the held-out points", async ({ page }) => {
  const figure = await open(page, "fit");
  expect(await mistakes(figure)).toEqual([3, 4]);
  await figure.named("slider", "γ").press("End");
  await expect.poll(() => mistakes(figure)).toEqual([0, 36]);
});

test("the plane is the same from workers as without, and its handle sets γ and C in one step", async ({ page }) => {
  const finished = async () => {
    const figure = await open(page, "plane");
    await expect(figure.root.locator("[aria-busy]")).toHaveCount(0, { timeout: 30_000 });
    return figure;
  };
  await page.addInitScript(() => {
    window.answers = 0;
    window.Worker = class extends Worker {
      constructor(address) {
        super(address);
        this.addEventListener("message", ({ data }) => (window.answers += Number(data !== "ready")));
      }
    };
  });
  const figure = await finished();
  const fromWorkers = await drawing(figure, "held-out-errors", "shade");
  await figure.drag(figure.button(/^γ at /).last(), 400, -300);
  expect([await figure.numbers("gamma"), await figure.numbers("c")]).toEqual([[100], [1000]]);
  await expect.poll(() => mistakes(figure)).toEqual([0, 35]);
  await figure.button("Undo").click();
  expect([await figure.numbers("gamma"), await figure.numbers("c")]).toEqual([[0.5], [1]]);
  // The workers are ready by now, so they get all of this plane.
  await page.evaluate(() => (window.answers = 0));
  await figure.root.evaluate((element) => element.demonstrate("seed=3"));
  await expect.poll(() => page.evaluate(() => window.answers), { timeout: 30_000 }).toBe(21);

  await page.route("**/errand-worker.js", (route) => route.abort());
  await figure.button("Reset").click();
  await page.goto("about:blank");
  expect(await drawing(await finished(), "held-out-errors", "shade")).toBe(fromWorkers);
});

test("raw units spoil the kernel, and standardising mends it", async ({ page }) => {
  const figure = await open(page, "units");
  const standardised = await mistakes(figure);
  await figure.button("Raw").click();
  await expect.poll(async () => (await mistakes(figure))[1]).toBe(12);
  await figure.button("Standardised").click();
  await expect.poll(() => mistakes(figure)).toEqual(standardised);
});

test("the last figure gives the best multipliers of question 1", async ({ page }) => {
  const figure = await open(page, "check");
  await figure.button("The best").click();
  await expect(figure.button(/^Multiplier 2, /)).toHaveAccessibleName(/at 0\.5$/);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger drags a multiplier, and a swipe beside it changes nothing", async ({ page }) => {
    const figure = await open(page, "dual");
    await swipe(page, [await spot(figure.button(/^Multiplier 2, /)), 0, -30]);
    const moved = await figure.numbers("multipliers");
    expect(moved[0]).toBeGreaterThan(0.15);
    await swipe(page, [await spot(figure.root.getByLabel(/^The multipliers as bars/), 0.55, 0.3), 0, -60]);
    expect(await figure.numbers("multipliers")).toEqual(moved);
  });
});

test("in the lab a sample brings its kernel, and a reload, the table and export all carry it", async ({ page }) => {
  const lab = await openLab(page);
  await lab.button("Classifier").click();
  await choose(lab, "Sample", "Rings");
  await expect(lab.named("combobox", "Kernel")).toHaveValue("rbf");
  await expect(lab.status).toContainText("Solved");
  await expect(lab.button("Your line")).toHaveCount(0);
  await lab.enter(lab.named("textbox", "γ value"), "1/4");
  await lab.button("γ and C").click();
  await lab.button("Hold out 25%").click();
  await expect(lab.status).toContainText("of 30 held out");
  const sentence = await lab.status.innerText();
  await page.reload();
  await expect(lab.status).toHaveText(sentence);
  expect(await lab.numbers("gamma")).toEqual([0.25]);

  await lab.button("Table of points").click();
  await expect(lab.root.getByRole("columnheader")).toContainText(["Multiplier", "Margin", "Slack"]);
  await expect(lab.root.getByRole("cell", { name: "held out" }).first()).toBeVisible();
  await lab.button("Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), lab.button("CSV").click()]);
  const rows = readFileSync(await download.path(), "utf8").trim().split("\r\n").slice(1).map((row) => row.split(",").map(Number));
  expect([download.suggestedFilename(), rows.length]).toEqual(["points.csv", 120]);
  expect(rows.reduce((sum, row) => sum + row[3] * row[5], 0)).toBeCloseTo(0, 8);

  await choose(lab, "Kernel", "Linear");
  await expect(part(lab, "values")).toHaveText(/^Primal ([\d.]+), dual \1, gap /);
  await lab.button("Undo").click();
  await expect(lab.status).toHaveText(sentence);
});

test("a long solve says so, and any change takes its place", async ({ page }) => {
  const rows = Array.from({ length: 5000 }, (_, row) => `${Math.sin(row * 12.9898).toFixed(3)},${Math.sin(row * 78.233).toFixed(3)},${row % 2 ? 1 : -1}`);
  const lab = await openLab(page, `points=${rows.join(";")}&kernel=rbf&gamma=300&c=100000`);
  await expect(lab.status).toContainText("Solving");
  await choose(lab, "Kernel", "Linear");
  await expect(lab.status).toContainText(/Soft margin|No line/);
});
