// Each figure of lesson 2, worked as its caption asks.

import { PHONE, expect, figureIn, openLab, spot, test } from "./support.js";

async function open(page, name) {
  await page.goto("momentum.html");
  return figureIn(page, name).reach();
}

const value = async (reading) => Number((await reading.innerText()).replace("−", "-"));
const setting = (figure, key) => figure.root.evaluate((element, key) => new URLSearchParams(element.scene.replaceAll("+", "%2B")).get(key), key);
const EIGENVALUES = [(7 - 3 * Math.sqrt(5)) / 4, (7 + 3 * Math.sqrt(5)) / 4];

test("the slower factor follows the rate, and is least at 4/7", async ({ page }) => {
  const figure = await open(page, "price");
  await figure.drag(figure.button(/^The present rate/), -80, 0);
  const [rate] = await figure.numbers("rate");
  expect(rate).toBeLessThan(0.45);
  expect(await value(figure.reading("The slower factor"))).toBeCloseTo(1 - rate * EIGENVALUES[0], 3);
  await figure.button("Best rate").click();
  expect((await figure.numbers("rate"))[0]).toBeCloseTo(4 / 7, 3);
  expect(await value(figure.reading("The slower factor"))).toBeCloseTo(0.958, 3);
});

test("μ has a slider whose track says what each value does", async ({ page }) => {
  const figure = await open(page, "heavy");
  const before = await figure.picture();
  await figure.named("slider", "Momentum").fill("0.9");
  await expect(figure.status).toContainText(Math.sqrt(0.9).toFixed(4));
  expect(await figure.picture()).not.toBe(before);
  // With the curvature 4, the rate 0.7 is stable only above μ = 0.4.
  await figure.enter(figure.rate, 0.7);
  const band = figure.root.locator("[data-part=mu] rect.diverging");
  await expect.poll(async () => parseFloat(await band.getAttribute("width"))).toBeCloseTo((100 * 0.4) / 0.99, 0);
  await figure.named("slider", "Momentum").fill("0.3");
  await expect(figure.status).toContainText("diverges");
});

test("the handle on the plane sets α and μ, and where both directions ring the factor is √μ", async ({ page }) => {
  const figure = await open(page, "plane");
  const { x, y } = await spot(figure.root.getByLabel(/^The plane of/), 0.4, 0.12);
  await page.mouse.click(x, y);
  const momentum = Number((await setting(figure, "optimizer")).match(/\((.*)\)/)[1]);
  expect(momentum).toBeGreaterThan(0.8);
  expect(await value(figure.reading("The slower factor"))).toBeCloseTo(Math.sqrt(momentum), 3);
  await figure.button("Best pair").click();
  expect(await value(figure.reading("The slower factor"))).toBeCloseTo(0.745, 2);
  await figure.button("Undo").click();
  expect(await setting(figure, "optimizer")).toBe(`momentum(${momentum})`);
});

test("steps grow like κ for plain descent and like its root for momentum", async ({ page }) => {
  const figure = await open(page, "best");
  await figure.drag(figure.button(/^The condition number/), 110, 0);
  const [kappa] = await figure.numbers("kappa");
  expect(kappa).toBeGreaterThan(500);
  const [plain, momentum] = (await figure.root.locator("[data-part=step-counts] dd").allInnerTexts()).map(parseFloat);
  expect(plain / kappa).toBeCloseTo(Math.log(100) / 2, 1);
  expect(momentum / Math.sqrt(kappa)).toBeCloseTo(Math.log(100) / 2, 1);
});

test("tuned momentum cycles from 3.3, and not from near the minimum", async ({ page }) => {
  const figure = await open(page, "cycle");
  await expect(figure.status).toContainText("converges");
  const { x, y } = await spot(figure.plot, 0.935, 0.5);
  await page.mouse.click(x, y);
  await expect(figure.status).toContainText("period 3");
});

test("each coordinate's first rate is α over its slope", async ({ page }) => {
  const figure = await open(page, "gains");
  const plot = figure.root.getByLabel(/^Each coordinate’s own rate/);
  await expect(plot).toHaveAttribute("aria-label", /x it goes from 0\.0125 .* y it goes from 0\.0005 /);
  await figure.named("combobox", "Rule").selectOption("rmsprop");
  await expect(plot).toHaveAttribute("aria-label", /x it goes from 0\.125 /);
});

test("turning the valley slows Adam and not plain descent", async ({ page }) => {
  const figure = await open(page, "turned");
  const cells = figure.root.locator("[data-part=turned-steps] td");
  await expect(cells).toHaveText([/Adam/, "97", "97", /Plain/, "267", "267"]);
  await figure.drag(figure.button(/^The turn/), -50, -70);
  expect((await figure.numbers("turned"))[0]).toBeGreaterThan(15);
  await expect(cells.nth(5)).toHaveText("267");
  expect(await value(cells.nth(2))).toBeGreaterThan(150);
});

test("Newton's step takes x to −x³", async ({ page }) => {
  const figure = await open(page, "newton");
  await expect(figure.root.locator(".working dd").last()).toContainText("−0.512");
  await figure.button("Step forward").click();
  await expect(figure.root.locator(".working dd").last()).toContainText("0.1342");
  await figure.drag(figure.start, 90, 0);
  await expect(figure.status).toContainText("diverges");
});

test("the line search's plot shows the rate that is taken", async ({ page }) => {
  const figure = await open(page, "ray");
  const plot = figure.root.getByLabel(/^The objective along/);
  await expect(plot).toHaveAttribute("aria-label", /rate 0\.09091 takes it from 110 to 73\.64/);
  await figure.named("combobox", "Schedule").selectOption("backtracking");
  await expect(plot).toHaveAttribute("aria-label", /rate 0\.1 takes it from 110 to 74/);
  await figure.named("slider", "c").fill("0.6");
  await expect(plot).toHaveAttribute("aria-label", /rate 0\.05 takes/);
});

test("the last figure works the steps of question 1", async ({ page }) => {
  const figure = await open(page, "check");
  await expect(figure.root.locator(".working dd").last()).toContainText("= 0.6");
  await figure.button("Step forward").click();
  await expect(figure.root.locator(".working dd").last()).toContainText("= 1.62");
});

for (const [device, options] of Object.entries({ laptop: {}, phone: PHONE })) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    test("a rule is typed line by line, and a mistake leaves the last good run", async ({ page }) => {
      const figure = await open(page, "own");
      const text = figure.named("textbox", "Rule’s text");
      await text.fill("");
      await text.pressSequentially("d = k g\ntheta = theta - alpha d");
      await expect(text).toHaveValue("d = k g\ntheta = theta - alpha d");
      await text.blur();
      await expect(figure.status).toContainText("0.94");
      await figure.enter(figure.named("textbox", "Typed rule k"), 2);
      await expect(figure.status).toContainText("diverges");
      await text.fill("d = k g\ntheta = theta - sqr(d)");
      await text.blur();
      await expect(figure.alert.locator("mark")).toHaveText("sqr");
      await expect(figure.status).toContainText("diverges");
      await page.reload();
      await expect(text).toHaveValue("d = k g\ntheta = theta - sqr(d)");
      await expect(figure.alert).toBeVisible();
    });
  });
}

test("in the lab a rule's text is read, copied, edited and undone, and its fate map follows", async ({ page }) => {
  const lab = await openLab(page, "f=(x^2-1)^2+y^2&start=0.3,1&rate=0.05&optimizer=momentum&show=basins&window=-2,2,-2,2");
  await lab.button("Its text").click();
  await lab.button("Edit a copy").click();
  const text = lab.named("textbox", "Rule’s text");
  await expect(text).toHaveValue("v = μv + g\nθ = θ - αv");
  await text.fill("θ = θ + αg");
  await text.blur();
  await expect(lab.root.locator(".fates")).toContainText("Diverges");
  await lab.button("Undo").click();
  await expect(text).toHaveValue("v = μv + g\nθ = θ - αv");
  await expect(lab.root.locator(".fates")).toContainText("(1, 0)");
});

test("a textbook's scene opens from the gallery on its printed digits", async ({ page }) => {
  const lab = await openLab(page);
  await page.getByRole("button", { name: "Gallery" }).click();
  await page.getByRole("link", { name: /^Too high a rate.*Dive into Deep Learning/ }).click();
  await expect(lab.root.locator("[data-part=rate]")).toContainText("η");
  await lab.button("Table of iterates").click();
  await expect(lab.column(1).last()).toHaveText("61.91736");
});
