// Open the page, drag the learning rate, click a start.

import { expect, frames, openLab, openLesson, spot, test } from "./support.js";

test("the first figure is live in the first screen", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
  for (const part of [bowl.plot, bowl.slider]) await expect(part).toBeInViewport({ ratio: 1 });
  await expect(bowl.status).toContainText("converges");
});

test("dragging the rate on the bowl shows each behaviour before letting go", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  await bowl.button("Table of iterates").click();
  await bowl.slider.scrollIntoViewIfNeeded();
  const pictures = new Set();
  for (const [rate, verdict, iterates] of [
    [0.5, /converges.* 3\b/, ["0", "3", "3"]],
    [0.9, /converges.*overshoots/, ["0", "5.4", "1.08"]],
    [1, /oscillates/, ["0", "6", "0"]],
    [1.1, /diverges/, ["0", "6.6", "−1.32"]],
    [0.1, /converges(?!.*overshoots)/, ["0", "0.6", "1.08"]],
  ]) {
    await bowl.slideTo(rate);
    await expect(bowl.status).toHaveText(verdict);
    expect((await bowl.column(1).allTextContents()).slice(0, 3)).toEqual(iterates);
    await frames(page);
    pictures.add(await bowl.picture());
    await page.mouse.up();
  }
  expect(pictures.size).toBe(5);
});

test("dragging the rate on the line fit shows approach, a zigzag and divergence", async ({ page }) => {
  const fit = await openLesson(page, "descend");
  for (const [rate, verdict] of [
    [0.58, /converges.*\(2, 1\).*(overshoot|zigzag)/],
    [0.59, /diverges/],
    [0.1, /converges.*\(2, 1\)(?!.*(overshoot|zigzag))/],
  ]) {
    await fit.slideTo(rate);
    await expect(fit.status).toHaveText(verdict);
    await page.mouse.up();
  }
});

test("the slider lands on 1/β and 2/β exactly, by pointer and by key", async ({ page }) => {
  const lab = await openLab(page, "f=3w^2&start=1&rate=0.05");
  await lab.slideTo(1 / 6);
  await page.mouse.up();
  await lab.slideTo(1 / 3);
  await page.mouse.up();
  await expect(lab.status).toContainText("oscillates");
  await lab.slider.press("ArrowRight");
  await expect(lab.status).toContainText("diverges");
  await lab.slider.press("ArrowLeft");
  await expect(lab.rate).toHaveValue(String(1 / 3));
  await lab.button(/^1\/β/).click();
  await expect(lab.rate).toHaveValue(String(1 / 6));
});

test("the track is coloured by real verdicts, with marks only on a convex quadratic", async ({ page }) => {
  const lab = await openLab(page, "f=(w-3)^2&start=0");
  const zones = () =>
    lab.root.locator(".track rect").evaluateAll((bands) => bands.map((band) => band.getAttribute("class")));
  await expect.poll(zones).toEqual(expect.arrayContaining(["direct", "overshooting", "diverging"]));
  await openLab(page, "f=u^2+4uv+v^2&start=1,0.8");
  await expect.poll(zones).toEqual(["diverging"]);
  await expect(lab.button(/β =/)).toHaveCount(0);
  await openLab(page, "f=w^4-2w^2&start=0.3&rate=0.28");
  await expect.poll(zones).toContain("oscillating");
});

test("the field takes any positive rate, and refuses the rest", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  for (const [rate, verdict] of [["1e-9", "converges"], ["5000", "diverges"], ["0,999", "converges"], ["1.0001", "diverges"]]) {
    await bowl.enter(bowl.rate, rate);
    await expect(bowl.status).toContainText(verdict);
  }
  for (const rate of ["0", "-1", "fast", ""]) {
    await bowl.enter(bowl.rate, rate);
    await expect(bowl.alert).toContainText("rate");
    expect(await bowl.numbers("rate")).toEqual([1.0001]);
  }
  await bowl.slider.press("ArrowLeft");
  await expect(bowl.alert).toHaveCount(0);
  await expect(bowl.rate).toHaveValue("1");
});

test("a click sets the start, and the run plays from there", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  const { x, y } = await spot(bowl.plot, 9.5 / 11);
  await page.mouse.click(x, y);
  expect((await bowl.numbers("start"))[0]).toBeCloseTo(7, 1);
  await expect(bowl.button("Pause")).toBeVisible();
  await expect(bowl.button("Play")).toBeVisible();
  await expect(bowl.step).toHaveValue("20");
});

test("on a contour plot the start goes under the pointer, and the verdict follows a drag", async ({ page }) => {
  const lab = await openLab(page, "f=(x^2-1)^2+y^2&start=-1.5,1&rate=0.05&window=-2,2,-2,2");
  const target = await spot(lab.plot, 0.4, 0.7);
  await page.mouse.click(target.x, target.y);
  await frames(page);
  const handle = await spot(lab.start);
  expect(Math.hypot(handle.x - target.x, handle.y - target.y)).toBeLessThan(3);
  await expect(lab.status).toContainText("(−1, 0)");
  await lab.pull(lab.start, 150, 0);
  await expect(lab.status).toContainText("(1, 0)");
});

test("arrow keys move the start, and leave the browser its own shortcuts", async ({ page }) => {
  const lab = await openLab(page, "f=x^2+y^2&start=1,1&window=-2,2,-2,2");
  await lab.plot.press("Alt+ArrowRight");
  expect(await lab.numbers("start")).toEqual([1, 1]);
  await lab.plot.press("ArrowRight");
  const [x, y] = await lab.numbers("start");
  expect([Math.sign(x - 1), y]).toEqual([1, 1]);
  await lab.start.press("Shift+ArrowDown");
  expect((await lab.numbers("start"))[1]).toBeLessThan(1 - 3 * (x - 1));
});

test("a slider move redraws only the moving layer", async ({ page }) => {
  const fit = await openLesson(page, "descend");
  await fit.slideTo(0.2);
  await frames(page);
  await page.evaluate(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.redrawn = new Set();
    HTMLCanvasElement.prototype.getContext = function (kind) {
      // A layer with nothing on it is one pixel wide.
      if (this.width > 1) window.redrawn.add(this.className);
      return getContext.call(this, kind);
    };
});
  await page.mouse.up();
  await fit.slideTo(0.59);
  await frames(page);
  expect(await page.evaluate(() => [...window.redrawn])).toEqual(["moving"]);
});
