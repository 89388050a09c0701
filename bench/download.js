// What a lesson downloads: until its first picture is on screen, and until all of it works.

import { readFileSync, readdirSync } from "node:fs";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";

export const LESSONS = readdirSync("www/lessons").map((file) => file.replace(".md", ""));

/** @param {string[]} files */
const kilobytes = (files) => files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length / 1000, 0);

/**
 * Kilobytes at gzip's usual level. The module is held back until the page has asked for all else that it can.
 * @param {import("@playwright/test").Page} page @param {string} lesson
 */
export async function weigh(page, lesson) {
  /** @type {Set<string>} */
  const addresses = new Set();
  page.on("request", (request) => addresses.add(request.url()));
  // What is stored for use offline comes after the page has all that it needs.
  await page.addInitScript(() => (navigator.serviceWorker.register = () => new Promise(() => {})));
  const held = new Promise((resolve) => page.route("**/*.wasm", resolve));
  await page.goto(`${lesson}.html`);
  const site = new URL(".", page.url()).href;
  const files = () => [...addresses].filter((address) => address.startsWith(site)).map((address) => address.slice(site.length));
  const route = await held;
  await page.locator("picture img").first().evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
  await page.screenshot();
  const first = kilobytes(files().filter((file) => extname(file) !== ".wasm"));

  await route.continue();
  await page.locator("canvas").first().waitFor();
  for (const figure of await page.locator("downhill-figure").all()) {
    await figure.scrollIntoViewIfNeeded();
    await figure.locator("canvas.moving[width]").first().waitFor({ state: "attached" });
    await figure.locator("[aria-busy]").first().waitFor({ state: "detached" });
  }
  const answer = page.locator(".answer > input").first();
  await answer.fill("1/7");
  await answer.press("Enter");
  await page.locator(".answer[data-outcome=wrong]").waitFor();
  const part = (/** @type {string[]} */ ...kinds) => kilobytes(files().filter((file) => kinds.includes(extname(file))));
  return { first, all: kilobytes(files()), module: part(".wasm"), fonts: part(".woff2"), page: part(".html"), "scripts and styles": part(".js", ".css"), pictures: part(".svg") };
}

/** @param {import("@playwright/test").Page} page */
export async function download(page) {
  await page.goto("/icon.svg");
  const rows = [];
  for (const lesson of LESSONS) {
    const tab = await /** @type {import("@playwright/test").Browser} */ (page.context().browser()).newPage({ baseURL: page.url(), viewport: page.viewportSize() });
    const sizes = Object.entries(await weigh(tab, lesson)).map(([name, size]) => [name, Number(size.toFixed(1))]);
    rows.push({ "KB gzipped": lesson, ...Object.fromEntries(sizes) });
    await tab.close();
  }
  return rows;
}
