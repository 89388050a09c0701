// The examples in the manual, run as they are written.

import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, openHost, openLab, test } from "./support.js";

const pages = ["README.md", "CHANGELOG.md", ...readdirSync("docs", { recursive: true }).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map((path) => [path, readFileSync(path, "utf8")]);

test("each script in the API's page passes its own assertions", async ({ page }) => {
  const scripts = [...readFileSync("docs/reference/api.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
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

test("every link between the manual's pages leads to a file and a heading", () => {
  const headings = (path) => [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].map((match) => match[1].toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
  const broken = pages.flatMap(([path, text]) =>
    [...text.matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)].filter(([, file, heading]) => {
      const target = file ? join(dirname(path), file) : path;
      return !existsSync(target) || (heading && !headings(target).includes(heading));
    }).map(([link]) => `${path}: ${link}`));
  expect(broken).toEqual([]);
});

test("a lesson's menu leads to the teacher's guide, which has its pictures and no link off the site", async ({ page }) => {
  await page.goto("svm.html");
  await page.locator(".lessons summary").click();
  await page.getByRole("link", { name: "Teacher’s guide" }).click();
  await expect(page.getByRole("heading", { name: "Set homework" })).toBeVisible();
  await expect.poll(() => page.locator("main img").evaluateAll((images) => images.map((image) => image.naturalWidth > 0))).toEqual(Array(5).fill(true));
  await expect(page.locator("a[href*='.md']")).toHaveCount(0);
});
