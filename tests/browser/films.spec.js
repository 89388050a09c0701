// Runs as GIFs, read back by the browser's own decoder, and the legends of saved pictures.

import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { download, saved } from "./homework.js";
import { test } from "./packaged.js";
import { Figure } from "./support.js";

async function openExport(page, address) {
  await page.goto(address);
  const figure = await new Figure(page.locator("downhill-figure").first()).reach();
  await figure.button("Export").click();
  return figure;
}

/** How it loops, and for each frame how many pixels have the run's colour. */
const watch = (figure, path) =>
  figure.plot.evaluate(async (plot, bytes) => {
    const decoder = new ImageDecoder({ type: "image/gif", data: Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0)) });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const probe = plot.appendChild(Object.assign(document.createElement("i"), { className: "accent" }));
    const accent = getComputedStyle(probe).color.match(/\d+/g).map(Number);
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
    const inked = [];
    for (const frameIndex of [0, frameCount >> 1, frameCount - 1]) {
      const { image } = await decoder.decode({ frameIndex });
      const context = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.displayWidth, image.displayHeight);
      inked.push(data.filter((_, at) => at % 4 === 0 && accent.every((level, part) => Math.abs(data[at + part] - level) < 12)).length);
    }
    return { frameCount, isLooping: repetitionCount === Infinity, inked };
  }, readFileSync(path, "base64"));

test("a run saves as a looping GIF in which its path grows, and the figure stays as it was", async ({ page, site }) => {
  const lab = await openExport(page, `${site}lab.html#f=x^2+9y^2&start=-4,2&rate=0.1&steps=30&step=2`);
  const scene = await lab.root.evaluate((element) => element.scene);
  const saving = download(page, "Contours as GIF");
  await expect(page.getByRole("progressbar")).toBeVisible();
  const { frameCount, isLooping, inked } = await watch(lab, await saving);
  expect([frameCount > 30, isLooping, inked[0] < inked[1], inked[1] < inked[2]]).toEqual([true, true, true, true]);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  expect(await lab.root.evaluate((element) => element.scene)).toBe(scene);
});

test("a lesson's figure and a network save theirs too", async ({ page, site }) => {
  for (const [address, button] of [["index.html", "Curve as GIF"], ["lab.html#rows=moons(40)&layers=4&steps=30", /^Data.* as GIF/]]) {
    const figure = await openExport(page, site + address);
    const { inked } = await watch(figure, await download(page, button));
    expect(inked[0], address).not.toBe(inked[2]);
  }
});

test("a GIF can be stopped, and is given up if the figure changes", async ({ page, site }) => {
  const [lab, files] = [await openExport(page, `${site}lab.html#f=x^2+9y^2&rate=0.0001&steps=100000`), []];
  page.on("download", (file) => files.push(file));
  await lab.button("Contours as GIF").click();
  await lab.button("Stop").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await lab.button("Contours as GIF").click();
  await lab.enter(lab.rate, 0.01);
  await expect(lab.alert).toHaveText(/changed while its GIF was being made/);
  expect(files).toEqual([]);
});

test("a saved picture names its runs, its endings and its classes, as text", async ({ page, site }) => {
  for (const [scene, plot, words, absent = "NaN"] of [
    ["f=(x^2-1)^2+y^2&rate=0.05&pins=0.01&show=basins,stationary", "Contours", ["α = 0.05", "α = 0.01", "A, at (−1, 0)", "saddle"]],
    ["points=0,0,-1;2,2,1&names=a|b|c|<cat>|dog", "", ["&lt;cat&gt; (−1)", "dog (+1)", "support vector"]],
    ["rows=moons(40)&test=0.2", "", ["class 1", "hollow: held out", "boundary"]],
    ["f=x^2+y^2&rate=0.05&pins=0.01&show=surface", "Surface", ["α = 0.05", "α = 0.01"]],
    ["points=0,0,-1;2,2,1&show=line", "", ["the chosen line"], "support vector"],
    ["points=0,0,-1;2,2,1&show=smo&moves=0", "", ["+1"], "support vector"],
  ]) {
    await page.goto("about:blank");
    await openExport(page, `${site}lab.html#${scene}`);
    await expect(page.locator("[aria-busy]")).toHaveCount(0, { timeout: 30_000 });
    const name = await page.getByRole("button", { name: `${plot} as SVG` }).first().getAttribute("aria-label");
    const picture = await saved(page, name);
    words.forEach((word) => expect(picture).toContain(word));
    expect(picture).not.toContain(`${absent}\n`);
  }
});
