// The element on other people's pages, and the site where scripts or WebAssembly are missing.

import { Figure, expect, holdModule, openHost, test } from "./support.js";

const BOWL = '<downhill-figure f="(w-3)^2" start="0" rate="0.1"></downhill-figure>';
const nth = (page, index) => new Figure(page.locator("downhill-figure").nth(index)).reach();

test("figures on one page are independent, and leave its address alone", async ({ page }) => {
  await openHost(page, `${BOWL}<downhill-figure f="x^2+y^2" start="1,2" rate="0.2"></downhill-figure>`);
  const first = await nth(page, 0);
  await first.enter(first.rate, 1.1);
  await expect(first.status).toContainText("diverges");
  await expect((await nth(page, 1)).status).toContainText(/converges.*\(0, 0\)/);
  await expect(page).toHaveURL(/host\.html$/);
});

test("the host's styles do not reach inside", async ({ page }) => {
  await openHost(page, BOWL);
  const bowl = await nth(page, 0);
  const look = () =>
    bowl.status.evaluate((status) => {
      const { font, color, letterSpacing, textTransform, direction } = getComputedStyle(status);
      return [font, color, letterSpacing, textTransform, direction, status.offsetTop, status.offsetHeight];
    });
  const before = await look();
  await page.addStyleTag({
    content: `* { font: italic 40px/3 cursive !important; color: lime !important; letter-spacing: 5px;
      text-transform: uppercase; direction: rtl; --ink: red } p, div, canvas, input { display: none !important }`,
  });
  expect(await look()).toEqual(before);
});

test("a script can change, move and put back a figure", async ({ page }) => {
  await openHost(page, BOWL);
  const bowl = await nth(page, 0);
  await bowl.root.evaluate((element) => element.setAttribute("rate", "1"));
  await expect(bowl.status).toContainText("oscillates");
  await bowl.enter(bowl.rate, 1.1);
  await bowl.root.evaluate(async (element) => {
    element.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(element);
  });
  await expect(bowl.status).toContainText("diverges");
  await bowl.root.evaluate((element) => element.setAttribute("f", "w^"));
  await expect(bowl.alert).toBeVisible();
});

test("a figure that begins hidden draws when it is revealed", async ({ page }) => {
  await openHost(page, `<details><summary>More</summary>${BOWL}</details>`);
  await page.getByText("More").click();
  await expect((await nth(page, 0)).start).toBeVisible();
});

test("the page says so when WebAssembly fails to load", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  for (const address of ["index.html", "lab.html", "practice.html", "embed.html"]) {
    await page.goto(address);
    await expect(page.getByRole("alert").first()).toContainText("WebAssembly");
    await expect(page.getByRole("alert").first()).toBeInViewport();
  }
});

test("a browser without constructed style sheets is told that it is too old", async ({ page }) => {
  await page.addInitScript(() => {
    for (const kind of [Document, ShadowRoot]) delete kind.prototype.adoptedStyleSheets;
    window.CSSStyleSheet = class {
      constructor() {
        throw new TypeError("Illegal constructor");
      }
    };
  });
  for (const address of ["index.html", "svm.html", "lab.html", "embed.html"]) {
    await page.goto(address);
    await expect(page.getByRole("alert")).toHaveCount(await page.locator("downhill-figure").count());
    await expect(page.getByRole("alert").first()).toContainText(/too old.*Safari 16\.4/);
    await expect(page.getByRole("alert").first()).toBeVisible();
  }
});

test("the page says so when its scripts do not run", async ({ page }) => {
  await page.route("**/element.js", (route) => route.abort());
  await page.goto("lab.html");
  await expect(page.getByRole("alert")).toContainText("scripts did not run");
});

test.describe("before the module has loaded", () => {
  for (const name of ["lab", "embed"]) {
    test(`${name}.html shows no other scene than its link's, and no field that drops typing`, async ({ page }) => {
      const release = await holdModule(page);
      await page.goto(`${name}.html#f=x^2+y^2&start=1,1&rate=2`);
      const root = page.locator("downhill-figure");
      await expect(root.getByText("Loading")).toBeVisible();
      await expect(root.locator("input, math, [role=status]")).toHaveCount(0);
      release();
      await expect(new Figure(root).status).toContainText("diverges");
      await expect(root.getByText("Loading the figure")).toHaveCount(0);
    });
  }
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the lesson reads, with its maths, predictions and solutions", async ({ page }) => {
    await page.goto("index.html");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Gradient descent");
    await expect(page.locator("math[display=block]").first()).toBeVisible();
    await page.getByRole("radio", { name: "About 400" }).check();
    await expect(page.getByText("A flat loss does not mean arrival.")).toBeVisible();
    await page.getByText("Worked solution").first().click();
    await expect(page.getByRole("button", { name: "Show it" }).first()).toBeVisible();
  });
});
