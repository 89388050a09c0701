// Every byte that the browser asks for until the first figure of the first lesson is drawn.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** @param {import("@playwright/test").Page} page */
export async function download(page) {
  await page.addInitScript(() => {
    const look = () => {
      const isDrawn = document.querySelector("downhill-figure")?.shadowRoot?.querySelector(".handle");
      if (isDrawn) performance.mark("drawn");
      else requestAnimationFrame(look);
    };
    look();
  });
  await page.goto("/index.html");
  await page.waitForFunction(() => performance.getEntriesByName("drawn").length);
  const paths = await page.evaluate(() => {
    const early = performance.getEntriesByType("resource").filter(({ startTime }) => startTime < performance.getEntriesByName("drawn")[0].startTime);
    return ["/index.html", ...early.map(({ name }) => new URL(name).pathname)];
  });
  const sizes = [...new Set(paths)].map((path) => ({ path, size: gzipSync(readFileSync(`dist${path}`), { level: 9 }).length / 1000 }));
  sizes.push({ path: "all", size: sizes.reduce((sum, { size }) => sum + size, 0) });
  return sizes.map(({ path, size }) => ({ file: path, "KB gzipped": Number(size.toFixed(1)) }));
}
