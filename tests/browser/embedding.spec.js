// A teacher copies a scene from the lab, and pastes it into a course page on another origin.

import { expect, test as base } from "@playwright/test";
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { Figure } from "./support.js";

const SCENE = "f=x^2 + 4y^2&start=-4,2&rate=0.11&optimizer=momentum&momentum=0.5&show=stationary&lock=start";

/** `serve` starts a server on a port of its own, and gives its origin. */
const test = base.extend({
  serve: async ({ page }, use) => {
    const [servers, faults] = [[], []];
    page.on("pageerror", (error) => faults.push(error.stack));
    await use(async (handle) => {
      const server = createServer(handle).listen(0, "127.0.0.1");
      servers.push(server);
      await once(server, "listening");
      return `http://127.0.0.1:${server.address().port}`;
    });
    servers.forEach((server) => server.close().closeAllConnections());
    expect(faults).toEqual([]);
  },
});

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const plainSite = sirv("dist", { dev: true });
// A browser loads a module from another origin only with this header.
const sharedSite = (request, response) => plainSite(request, response.setHeader("Access-Control-Allow-Origin", "*"));
const course = (body) => (_, response) =>
  response.setHeader("Content-Type", "text/html").end(`<!doctype html><meta charset="utf-8"><h1>Week 3</h1>${body}`);
const sceneOf = (figure) => figure.root.evaluate((element) => element.scene);

async function copyFromLab(page, site, scene, button) {
  await page.goto(`${site}/lab.html#${scene}`);
  const lab = await new Figure(page.locator("downhill-figure")).reach();
  await lab.button("Embed").click();
  await lab.button(button).click();
  await expect(lab.root.getByText("Copied")).toBeVisible();
  return { scene: await sceneOf(lab), markup: await page.evaluate(() => navigator.clipboard.readText()) };
}

async function embed(page, serve, scene, edit = (markup) => markup) {
  const copied = await copyFromLab(page, await serve(sharedSite), scene, "Copy the element");
  await page.goto(await serve(course(edit(copied.markup))));
  return { ...copied, figure: await new Figure(page.locator("downhill-figure")).reach() };
}

test("the copied element shows the same scene, whatever else the host writes on it", async ({ page, serve }) => {
  const attributes = 'id="a" name="b" align="left" draggable="false" itemprop="c" jsname="d" data-e="f"';
  const dress = (markup) => markup.replace("<downhill-figure", `$& ${attributes}`);
  const { figure, scene } = await embed(page, serve, SCENE, dress);
  expect(await sceneOf(figure)).toBe(scene);
  await expect(figure.status).toContainText("converges");
  await expect(figure.alert).toHaveCount(0);
  await figure.root.evaluate((element) => element.setAttribute("rtae", "1"));
  await expect(figure.alert).toContainText("rtae");
});

test("the host hears of each change of scene, and may change even a locked key", async ({ page, serve }) => {
  const { figure } = await embed(page, serve, SCENE);
  const heard = await page.evaluateHandle(() => {
    const scenes = [];
    document.addEventListener("scenechange", ({ target, detail }) => scenes.push([target.scene, detail.scene]));
    return scenes;
  });
  await figure.button("Table of iterates").click();
  await figure.enter(figure.rate, 0.05);
  const first = await sceneOf(figure);
  await figure.root.evaluate((element) => element.setAttribute("start", "1,1"));
  await expect.poll(() => figure.numbers("start")).toEqual([1, 1]);
  expect(await heard.jsonValue()).toEqual([first, await sceneOf(figure)].map((scene) => [scene, scene]));
});

test("workers start on another origin", async ({ page, serve }) => {
  await embed(page, serve, "f=(x^2+y-11)^2 + (x+y^2-7)^2&start=0,0&rate=0.01&window=-5,5,-5,5&show=basins");
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  await expect.poll(() => page.workers()[0].evaluate("typeof kernel")).toBe("object");
});

test("the iframe needs no header, and shows the figure alone", async ({ page, serve }) => {
  const { markup, scene } = await copyFromLab(page, await serve(plainSite), SCENE, "Copy an iframe");
  await page.goto(await serve(course(markup)));
  const frame = page.frameLocator("iframe");
  const figure = await new Figure(frame.locator("downhill-figure")).reach();
  expect(await sceneOf(figure)).toBe(scene);
  await expect(figure.status).toBeInViewport();
  await expect(frame.getByRole("navigation")).toHaveCount(0);
  await expect(figure.objective).toHaveCount(0);
});
