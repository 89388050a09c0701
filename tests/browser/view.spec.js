// Pan, zoom and reset, and drawing at any size and in either theme.

import { expect, frames, openLab, openLesson, spot, test } from "./support.js";

const SCENE = "f=x^2+4y^2&start=-1,1&rate=0.1&window=-4,4,-2,2";
const width = async (figure) => (await figure.numbers("window")).slice(0, 2).reduce((low, high) => high - low);

test("buttons, keys and Ctrl with the wheel zoom, and reset undoes them", async ({ page }) => {
  const lab = await openLab(page, SCENE);
  const centre = await spot(lab.plot);
  const wheel = async () => {
    await page.mouse.move(centre.x, centre.y);
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -100);
    await page.keyboard.up("Control");
  };
  for (const zoomIn of [() => lab.button("Zoom in").click(), () => lab.plot.press("+"), wheel]) {
    await zoomIn();
    await expect.poll(() => width(lab)).toBeLessThan(7.8);
    await lab.button("Reset view").click();
    expect(await lab.numbers("window")).toEqual([-4, 4, -2, 2]);
  }
  await lab.button("Zoom out").click();
  expect(await width(lab)).toBeGreaterThan(10);
});

test("panning carries the picture with the pointer and keeps the start", async ({ page }) => {
  const lab = await openLab(page, SCENE);
  await page.evaluate(() => scrollTo(0, 0));
  await frames(page);
  const before = await spot(lab.start);
  await page.keyboard.down("Shift");
  await lab.drag(lab.plot, 60, 20);
  await page.keyboard.up("Shift");
  await lab.button("Pan").click();
  await lab.drag(lab.plot, 40, 10);
  await frames(page);
  const after = await spot(lab.start);
  expect(Math.hypot(after.x - before.x - 100, after.y - before.y - 30)).toBeLessThan(2);
  expect(await lab.numbers("start")).toEqual([-1, 1]);
});

test("the wheel alone scrolls the page", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  await bowl.plot.hover();
  const top = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top);
  expect(await bowl.numbers("window")).toEqual([-2.5, 8.5]);
});

test("the plot follows a change to dark mode", async ({ page }) => {
  const lab = await openLab(page, SCENE);
  const red = () =>
    lab.plot.locator("canvas.shade").evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  expect(await red()).toBeGreaterThan(170);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(red).toBeLessThan(70);
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2.5 });

  test("the canvas has a pixel for each of the screen's, at any width", async ({ page }) => {
    const lab = await openLab(page, SCENE);
    const spare = () =>
      lab.plot.locator("canvas.moving").evaluate((canvas) => Math.abs(canvas.width - 2.5 * canvas.clientWidth));
    for (const width of [1280, 731, 320]) {
      await page.setViewportSize({ width, height: 720 });
      await expect.poll(spare).toBeLessThanOrEqual(1);
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  });
});
