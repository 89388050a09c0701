// A figure that meets a fault. An exception from the browser leaves Rust just as a panic does.

import { test } from "@playwright/test";
import { Figure, expect, frames, openHost } from "./support.js";

const BOWL = '<downhill-figure f="(w-3)^2" start="0" rate="0.1"></downhill-figure>';

/** Two figures, of which the first fails to draw this many times. */
async function openWithFaults(page, count) {
  await openHost(page, BOWL + BOWL);
  const figures = [0, 1].map((index) => new Figure(page.locator("downhill-figure").nth(index)));
  for (const figure of figures) await figure.reach();
  await frames(page);
  await figures[0].plot.locator("canvas.moving").evaluate((canvas, count) => {
    const context = canvas.getContext("2d");
    context.beginPath = () => {
      if (count-- > 0) throw new Error("A fault");
      CanvasRenderingContext2D.prototype.beginPath.call(context);
    };
  }, count);
  await figures[0].rate.fill("1.1");
  return figures;
}

test("a figure goes back to the scene that it last drew, and goes on working", async ({ page }) => {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const [faulty] = await openWithFaults(page, 1);
  await expect(faulty.alert).toContainText("gone back");
  await expect(faulty.rate).toHaveValue("0.1");
  await faulty.enter(faulty.rate, 1);
  await expect(faulty.status).toContainText("oscillates");
  await expect(faulty.alert).toBeHidden();
  expect(errors).toEqual(["A fault"]);
});

test("a figure that keeps failing says so, and its neighbour and the API go on", async ({ page }) => {
  const [faulty, sound] = await openWithFaults(page, Infinity);
  await expect(faulty.alert).toContainText("has stopped");
  const before = await sound.picture("backdrop");
  await page.setViewportSize({ width: 600, height: 800 });
  await sound.reach();
  await sound.enter(sound.rate, 1.1);
  await expect(sound.status).toContainText("diverges");
  await expect.poll(() => sound.picture("backdrop")).not.toBe(before);
  const inspect = async () => (await (await import("./downhill.js")).inspect({ objective: "w^2", at: [3] })).value;
  expect(await page.evaluate(inspect)).toBe(9);
});
