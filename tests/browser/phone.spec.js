// Fingers on a small screen.

import { PHONE, expect, figureIn, frames, openLesson, spot, swipe, test } from "./support.js";

test.use(PHONE);

test("a tap sets the start, and a finger drags it", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  const { x, y } = await spot(bowl.plot, 9.5 / 11);
  await page.touchscreen.tap(x, y);
  await expect.poll(async () => (await bowl.numbers("start"))[0]).toBeCloseTo(7, 0);
  await frames(page);
  await swipe(page, [await spot(bowl.start), -60, 70]);
  expect((await bowl.numbers("start"))[0]).toBeLessThan(5.5);
});

test("a swipe over the plot scrolls the page and leaves the start alone", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  const top = await page.evaluate(() => scrollY);
  await swipe(page, [await spot(bowl.plot, 0.7, 0.7), 5, -150]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top + 80);
  expect(await bowl.numbers("start")).toEqual([0]);
});

test("a finger slides the rate", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  await swipe(page, [await spot(bowl.slider, 0.1), 290, 0]);
  await expect(bowl.status).toContainText("diverges");
});

test("two fingers zoom", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  await swipe(page, [await spot(bowl.plot, 0.4, 0.2), -40, 0], [await spot(bowl.plot, 0.6, 0.2), 40, 0]);
  const [low, high] = await bowl.numbers("window");
  expect(high - low).toBeLessThan(7);
  expect(await bowl.numbers("start")).toEqual([0]);
});

test("each figure's plot, slider and verdict fit one screen, and nothing spills sideways", async ({ page }) => {
  await page.goto("index.html");
  for (const name of ["bowl", "step", "descend", "rate", "stretch", "minima", "basins", "matrix", "saddle"]) {
    const figure = await figureIn(page, name).reach();
    const [plot, status] = [await figure.plot.boundingBox(), await figure.status.boundingBox()];
    expect.soft(status.y + status.height - plot.y, name).toBeLessThan(PHONE.viewport.height);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test("a scroll that begins on a slider leaves it as it was", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  const top = await page.evaluate(() => scrollY);
  await swipe(page, [await spot(bowl.slider, 0.8), 3, -150]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top + 80);
  await expect(bowl.rate).toHaveValue("0.1");
  await expect(bowl.slider).toHaveValue("0.1");
});

test("the button that plays a run is on one screen with its plot", async ({ page }) => {
  await page.goto("index.html");
  const figure = await figureIn(page, "descend").reach();
  const [plot, play] = [await figure.plot.boundingBox(), await figure.button("Play").boundingBox()];
  expect(play.y + play.height - plot.y).toBeLessThan(PHONE.viewport.height);
});

test("two fingers side by side pan up and down", async ({ page }) => {
  const figure = await openLesson(page, "basins");
  await figure.plot.evaluate((plot) => plot.scrollIntoView({ block: "center" }));
  await frames(page);
  const [[, , low, high], { height }] = [await figure.numbers("window"), await figure.plot.boundingBox()];
  await swipe(page, [await spot(figure.plot, 0.35, 0.2), 0, 50], [await spot(figure.plot, 0.65, 0.2), 0, 50]);
  const [, , newLow, newHigh] = await figure.numbers("window");
  const pixels = (((newLow + newHigh - low - high) / 2) * height) / (newHigh - newLow);
  expect(pixels).toBeGreaterThan(40);
  expect(pixels).toBeLessThan(65);
});
