// Pictures, tables and scripts, from the lab and from a lesson.

import { readFileSync } from "node:fs";
import { Figure, expect, openLab, test } from "./support.js";

const VALLEY = "f=x^2+4y^2&start=-4,2&rate=0.125&steps=2";

async function saved(figure, name) {
  const [download] = await Promise.all([figure.page.waitForEvent("download"), figure.button(name).click()]);
  return readFileSync(await download.path());
}

/** A picture's size, and its colours on a coarse grid. */
const look = (page, type, bytes) =>
  page.evaluate(async (address) => {
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    const options = { resizeWidth: 40, resizeHeight: 30, resizeQuality: /** @type {const} */ ("high") };
    const context = new OffscreenCanvas(40, 30).getContext("2d");
    const whole = new OffscreenCanvas(1200, 900);
    whole.getContext("2d").drawImage(image, 0, 0, 1200, 900);
    context.drawImage(await createImageBitmap(whole, options), 0, 0);
    return { width: image.width, colours: [...context.getImageData(0, 0, 40, 30).data] };
  }, `data:${type};base64,${bytes.toString("base64")}`);

test("the PNG and the SVG of a plot show the same picture", async ({ page }) => {
  const lab = await openLab(page, VALLEY);
  await lab.button("Export").click();
  const source = await saved(lab, "Contours as SVG");
  expect(source.toString().match(/<image/g)).toHaveLength(1);
  const png = await saved(lab, "Contours as PNG");
  const blank = await page.context().newPage();
  const [vector, raster] = [await look(blank, "image/svg+xml", source), await look(blank, "image/png", png)];
  expect(raster.width).toBe(3 * vector.width);
  expect(new Set(raster.colours).size).toBeGreaterThan(50);
  expect(Math.max(...raster.colours.map((level, index) => Math.abs(level - vector.colours[index])))).toBeLessThan(32);
});

test("the lab saves its run as a table and as a script", async ({ page }) => {
  const lab = await openLab(page, VALLEY);
  await lab.button("Export").click();
  expect(String(await saved(lab, "CSV"))).toBe("step,x,y,J\r\n0,-4,2,32\r\n1,-3,0,9\r\n2,-2.25,0,5.0625\r\n");
  expect(String(await saved(lab, "Python"))).toContain("def descend(point, rate=0.125, steps=2):");
});

test("a lesson's first figure exports what the reader has made of it", async ({ page }) => {
  await page.goto("index.html");
  const first = await new Figure(page.locator("downhill-figure").first()).reach();
  await first.button("Export").click();
  expect(String(await saved(first, "Curve as SVG"))).toContain("<polyline");
  await first.enter(first.rate, 0.37);
  expect(String(await saved(first, "Python"))).toContain("rate=0.37");
});
