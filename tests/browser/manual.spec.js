// The examples in the manual, run as they are written.

import { readFileSync, readdirSync } from "node:fs";
import { expect, openHost, openLab, test } from "./support.js";

const pages = readdirSync("docs").filter((name) => name.endsWith(".md")).map((name) => [name, readFileSync(`docs/${name}`, "utf8")]);

test("each script in the API's page passes its own assertions", async ({ page }) => {
  const scripts = [...readFileSync("docs/api.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  expect(scripts.length).toBeGreaterThan(1);
  const record = "window.results = []; console.assert = (result) => results.push(result);";
  await openHost(page, `<script>${record}</script>${scripts.map((script) => `<script type="module">${script}</script>`).join("")}`);
  await expect.poll(() => page.evaluate(() => window.results)).toEqual(scripts.map(() => true));
});

test("each link that the manual spells out opens with no complaint", async ({ page }) => {
  const scenes = pages.flatMap(([, text]) => [...text.matchAll(/^ {4}lab\.html#(\S+)$/gm)].map((match) => match[1]));
  expect(scenes.length).toBeGreaterThan(3);
  for (const scene of scenes) {
    await page.goto("about:blank");
    const figure = await openLab(page, scene);
    await expect(figure.status).toBeVisible();
    await expect(figure.alert, scene).toHaveCount(0);
  }
});
