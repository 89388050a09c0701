// Times the built site beside its peers, in one browser and one run. Usage: ./x bench [suite ...]

import { chromium } from "@playwright/test";
import { once } from "node:events";
import { createServer } from "node:http";
import { cpus } from "node:os";
import sirv from "sirv";
import { actions } from "./actions.js";
import { download } from "./download.js";
import { dragging, sliderMove } from "./frames.js";
import { memory } from "./memory.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {Record<string, string | number>} Row */

/** @param {string} name A suite that runs inside the page. */
const inPage = (name, file = "calls.js") => async (/** @type {Page} */ page) => {
  await page.goto("/bench/peers.html");
  return page.evaluate(async ([path, name]) => (await import(path))[name](), [`/bench/${file}`, name]);
};

/** @type {Record<string, (page: Page) => Promise<Row[]>>} */
const suites = {
  races: inPage("races"),
  kernels: inPage("kernels"),
  networks: inPage("networks", "networks.js"),
  "network-limits": inPage("networkLimits", "networks.js"),
  calls: inPage("calls"),
  actions,
  slider: sliderMove,
  dragging,
  download,
  memory,
};

const [site, checkout] = [sirv("dist", { dev: true }), sirv(".", { dev: true })];
const server = createServer((request, response) => (request.url?.startsWith("/bench/") ? checkout : site)(request, response));
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);

const wanted = process.argv.slice(2);
// The suite that takes ten minutes runs only by name.
const isWanted = (/** @type {string} */ name) => (wanted.length ? wanted.includes(name) : name !== "memory");
for (const [name, suite] of Object.entries(suites).filter(([name]) => isWanted(name))) {
  const page = await browser.newPage({ baseURL: `http://127.0.0.1:${port}`, viewport: { width: 1280, height: 800 }, deviceScaleFactor: 2 });
  console.log(`\n${name}`);
  console.table(await suite(page));
  await page.close();
}
await browser.close();
server.close();
