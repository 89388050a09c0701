// The service worker, behind a host that changes its release or misbehaves, and the lab as one file.

import { readFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { plainSite, test } from "./servers.js";
import { Figure, figureIn } from "./support.js";

test.use({ serviceWorkers: "allow" });

const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm", ".html": "text/html" };

/** As on GitHub Pages, a browser may keep each file for ten minutes without asking. */
const release = (change) => (request, response) => {
  const type = TYPES[extname(request.url)];
  if (!type) return plainSite(request, response);
  response.writeHead(200, { "Content-Type": type, "Cache-Control": "max-age=600" });
  response.end(change(readFileSync(`dist${request.url}`, "latin1")), "latin1");
};
const FIRST = release((file) => file);
/** An import has another name, so neither release's script can link the other's module. */
const SECOND = release((file) =>
  file
    .replaceAll("__wbg_createElement_", "__wbg_createELEMENT_")
    .replace(/"hash":"\w+"/, '"hash":"second"')
    .replace(/^(<!DOCTYPE.*?<title>)/, "$1Second: "),
);
const TROUBLES = {
  "is gone": (request) => request.socket.destroy(),
  "never answers": () => {},
  "answers 503": (_, response) => response.writeHead(503).end("Down for maintenance"),
};

/** Visits a host, and waits until the site is stored. Set `answer` to change how the host behaves. */
async function visit(page, serve, answer = FIRST) {
  const host = { answer };
  host.base = await serve((request, response) => host.answer(request, response));
  await page.goto(`${host.base}/lab.html`);
  await stored(page);
  return host;
}

const stored = (page) => page.evaluate(async () => (await navigator.serviceWorker.ready, caches.keys()));

async function expectWorking(page) {
  const figure = await new Figure(page.locator("downhill-figure").first()).reach();
  await figure.enter(figure.rate, 1.1);
  await expect(figure.status).toContainText("diverges");
}

for (const [name, trouble] of Object.entries(TROUBLES)) {
  test(`after one visit every page works when the host ${name}`, async ({ page, serve }) => {
    const host = await visit(page, serve);
    host.answer = trouble;
    await page.goto(`${host.base}/svm.html`);
    await expect((await figureIn(page, "many").reach()).reading("Its margin")).toHaveText("0.64");
    await page.goto(`${host.base}/practice.html`);
    await expect(page.getByRole("heading", { level: 1 })).toContainText("Practice");
    for (const name of ["", "lab.html#f=(w-3)^2"]) {
      await page.goto(`${host.base}/${name}`);
      await expectWorking(page);
    }
  });
}

test("a host that redirects lab.html to lab works by both names, with a network and without", async ({ page, serve }) => {
  const host = await visit(page, serve, (request, response) => {
    if (!request.url.endsWith(".html")) return plainSite(request, response);
    response.writeHead(308, { Location: request.url.replace(/(index)?\.html$/, "") }).end();
  });
  for (const answer of [host.answer, TROUBLES["is gone"]]) {
    host.answer = answer;
    for (const name of ["lab.html#f=(w-3)^2", "index.html", "lab#f=(w-3)^2"]) {
      await page.goto(`${host.base}/${name}`);
      await expectWorking(page);
    }
  }
});

test("a release that changes the module's imports shows at once in an open tab, and replaces the stored one", async ({ page, serve }) => {
  expect(readFileSync("dist/engine/downhill_bg.wasm").includes("__wbg_createElement_")).toBe(true);
  const host = await visit(page, serve);
  await page.reload();
  await expectWorking(page);
  host.answer = SECOND;
  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await expect(page).toHaveTitle(/^Second/);
  await expectWorking(page);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(() => stored(page)).toEqual([expect.stringMatching(/second$/)]);
  host.answer = TROUBLES["is gone"];
  await page.goto(`${host.base}/lab.html#f=(w-3)^2`);
  await expect(page).toHaveTitle(/^Second/);
  await expectWorking(page);
});

test("a release between a page's script and its module does not reach that page", async ({ page, serve }) => {
  const host = await visit(page, serve);
  host.answer = (request, response) => (request.url.endsWith(".wasm") ? SECOND : FIRST)(request, response);
  await page.reload();
  await expectWorking(page);
});

test("a copy stored half-way through an upload is stored afresh, so that reloading cures it", async ({ page, serve }) => {
  const isForStorage = (request) => request.headers.referer?.endsWith("offline.js");
  const host = await visit(page, serve, (request, response) =>
    (request.url.endsWith(".wasm") && isForStorage(request) ? SECOND : FIRST)(request, response),
  );
  host.answer = FIRST;
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("Reload");
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller.scriptURL)).toContain("?");
  await page.reload();
  await expectWorking(page);
});

test("the lab as one file works from disk, and asks for nothing else", async ({ page }) => {
  const [address, faults] = [pathToFileURL(resolve("dist/downhill-lab.html")).href, []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith("data:") || request.url().startsWith(address) || faults.push(request.url()));
  await page.goto(address);
  const figure = await new Figure(page.locator("downhill-figure")).reach();
  await page.getByRole("button", { name: "Gallery" }).click();
  await page.getByRole("link", { name: /^Himmelblau/ }).click();
  await figure.button("Fate map").click();
  await expect.poll(() => figure.plot.locator("canvas.shade").evaluate((canvas) => canvas.width)).toBeGreaterThan(400);
  await figure.enter(figure.rate, 1);
  await expect(figure.status).toContainText("diverges");
  expect(faults).toEqual([]);
});

test("the lab as one file copies no snippet, and holds its licences", async ({ page }) => {
  await page.goto(pathToFileURL(resolve("dist/downhill-lab.html")).href);
  const figure = await new Figure(page.locator("downhill-figure")).reach();
  await figure.button("Embed").click();
  for (const name of ["Copy the element", "Copy an iframe"]) {
    await figure.button(name).click();
    await expect(figure.root.getByText("embed it from the lab on the web")).toBeVisible();
  }
  await page.getByRole("button", { name: "Help" }).click();
  await page.getByText("Licences", { exact: true }).click();
  await expect(page.getByText(/SIL OPEN FONT LICENSE/)).toBeVisible();
});
