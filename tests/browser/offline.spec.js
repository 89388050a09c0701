import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import sirv from "sirv";
import { Figure, figureIn } from "./support.js";

test.use({ serviceWorkers: "allow" });

/** A server of the test's own, which can publish a changed release and can be switched off. */
async function serve() {
  const [files, changes] = [sirv("dist", { dev: true }), new Map()];
  const server = createServer((request, response) => {
    const change = changes.get(request.url);
    if (!change) return files(request, response);
    response.setHeader("content-type", request.url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(change(readFileSync(`dist${request.url}`, "utf8")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.close(), server.closeAllConnections());
  return { base: `http://127.0.0.1:${server.address().port}/`, changes, stop };
}

const stored = (page) => page.evaluate(async () => (await navigator.serviceWorker.ready, caches.keys()));

test("after one visit every page works with no network", async ({ page }) => {
  const { base, stop } = await serve();
  await page.goto(base);
  await stored(page);
  stop();
  await page.goto(`${base}svm.html`);
  await expect(figureIn(page, "many").reading("Its margin")).toHaveText("0.64");
  await page.goto(`${base}practice.html`);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Practice");
  for (const name of ["", "lab.html#f=(w-3)^2"]) {
    await page.goto(base + name);
    const figure = await new Figure(page.locator("downhill-figure").first()).reach();
    await figure.enter(figure.rate, 1.1);
    await expect(figure.status).toContainText("diverges");
  }
});

test("a new release shows at once, and replaces the stored one whole", async ({ page }) => {
  const { base, changes, stop } = await serve();
  await page.goto(`${base}lab.html`);
  await stored(page);
  changes.set("/offline.js", (text) => text.replace(/"hash":"\w+"/, '"hash":"next"'));
  for (const name of ["/lab.html", "/svm.html"]) changes.set(name, (text) => text.replace("<title>", "<title>Next: "));
  await page.reload();
  await expect(page).toHaveTitle(/^Next/);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(() => stored(page)).toEqual([expect.stringMatching(/next$/)]);
  stop();
  await page.goto(`${base}svm.html`);
  await expect(page).toHaveTitle(/^Next/);
});

test("the lab as one file works from disk, and asks for nothing else", async ({ page }) => {
  const [address, faults] = [pathToFileURL(resolve("dist/downhill-lab.html")).href, []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith("data:") || request.url().startsWith(address) || faults.push(request.url()));
  await page.goto(address);
  const figure = await new Figure(page.locator("downhill-figure")).reach();
  await page.getByRole("link", { name: /^Himmelblau/ }).click();
  await figure.button("Fate map").click();
  await expect.poll(() => figure.plot.locator("canvas.shade").evaluate((canvas) => canvas.width)).toBeGreaterThan(400);
  await figure.enter(figure.rate, 1);
  await expect(figure.status).toContainText("diverges");
  expect(faults).toEqual([]);
});
