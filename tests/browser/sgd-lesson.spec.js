// Each figure of lesson 3, worked as its caption asks.

import { expect, figureIn, test } from "./support.js";

async function open(page, name) {
  await page.goto("sgd.html");
  return figureIn(page, name).reach();
}

const value = async (reading) => Number((await reading.innerText()).replace("−", "-"));

test("a new draw asks another batch, and a larger batch errs less", async ({ page }) => {
  const figure = await open(page, "fan");
  const [four, error] = [await value(figure.reading("Typical error of 4 rows")), await value(figure.reading("This batch’s error"))];
  await figure.button("New draw").click();
  expect(await value(figure.reading("This batch’s error"))).not.toBe(error);
  await figure.named("slider", "Batch").fill("4");
  expect((await value(figure.reading("Typical error of 16 rows"))) / four).toBeCloseTo(Math.sqrt(1 / 7), 2);
  await figure.named("slider", "Batch").press("End");
  await expect(figure.reading("This batch’s error")).toHaveText("0");
});

test("the race is counted in steps or in epochs", async ({ page }) => {
  const figure = await open(page, "cost");
  const drawing = () => figure.root.locator("[data-part=loss] canvas.moving").evaluate((canvas) => canvas.toDataURL());
  const bySteps = await drawing();
  await figure.button("Epochs").click();
  await expect.poll(drawing).not.toBe(bySteps);
  await figure.button("Steps").click();
  await expect.poll(drawing).toBe(bySteps);
});

test("the cloud's variance follows its law as the rate and the noise move", async ({ page }) => {
  const figure = await open(page, "cloud");
  await expect(figure.reading("The law predicts")).toHaveText("0.0278");
  await figure.slideTo(0.5);
  await page.mouse.up();
  await figure.named("slider", "Noise σ").fill("2");
  await expect(figure.reading("The law predicts")).toHaveText("1");
  expect(Math.abs((await value(figure.reading("Variance of w at step 100"))) - 1)).toBeLessThan(0.3);
});

test("a schedule is chosen or typed, and a mistake in it is shown at its place", async ({ page }) => {
  const figure = await open(page, "decay");
  const [rates, formula] = [figure.root.getByLabel(/^The rate at each step/), figure.named("textbox", "Rate at step t")];
  await figure.named("combobox", "Schedule").selectOption("typed");
  await expect(formula).toHaveValue("α/sqrt(t)");
  await figure.enter(formula, "alpha/2^floor(t/150)");
  await expect(rates).toHaveAttribute("aria-label", /from 0\.1 to 0\.025$/);
  // On w² the mean loss is the variance, and that of 200 runs is itself uncertain by 10%.
  await expect.poll(async () => Math.abs((await value(figure.reading("Mean loss at step 400"))) / (0.025 / (2 * 1.95)) - 1)).toBeLessThan(0.3);
  await figure.enter(formula, "alpha/(1 + t");
  await expect(figure.alert.locator("mark")).toHaveText("(");
  await figure.named("combobox", "Schedule").selectOption("none");
  await expect(figure.alert).toBeHidden();
  await expect(rates).toHaveAttribute("aria-label", /from 0\.1 to 0\.1$/);
});

test("rows in a fixed order go round a loop, and shuffled ones do not", async ({ page }) => {
  const figure = await open(page, "order");
  await expect(figure.status).toContainText("the path is noisy");
  await figure.button("Shuffle").click();
  await expect(figure.status).toContainText("round a loop");
});

test("noise leaves the saddle that exact descent stays on", async ({ page }) => {
  const figure = await open(page, "saddle");
  const last = async () => Number((await figure.root.getByLabel(/^The loss at each step/).getAttribute("aria-label")).match(/to (−?[\d.]+)/)[1].replace("−", "-"));
  expect(await last()).toBeCloseTo(-0.25, 1);
  await figure.named("slider", "Noise σ").fill("0");
  await expect.poll(last).toBeGreaterThanOrEqual(0);
});

test("the last figure gives the variances of question 2", async ({ page }) => {
  const figure = await open(page, "check");
  await expect(figure.reading("The law predicts")).toHaveText("1");
  await figure.enter(figure.rate, 0.2);
  await expect(figure.reading("The law predicts")).toHaveText("0.25");
});
