// Practising alone: feedback, solutions, answers given in a figure, and progress that lasts.

import { readFileSync } from "node:fs";
import { expect, Figure, PHONE, test } from "./support.js";

const KEY = "downhill.progress";

/** Opens a kind at a known seed. */
async function practise(page, kind, seed = 7) {
  await page.addInitScript(
    ([key, text]) => localStorage.getItem(key) ?? localStorage.setItem(key, text),
    [KEY, `progress=1&seed.${kind}=${seed}`],
  );
  await page.goto(`practice.html#kind=${kind}`);
  return page.locator("form.part");
}

async function answer(part, text) {
  await part.getByRole("textbox").fill(String(text));
  await part.getByRole("button", { name: "Check" }).click();
}

/** The answers to "A step by hand", worked out here from the words on the page. */
async function stepAnswers(page) {
  const given = (await page.locator(".given").textContent()).replaceAll("−", "-");
  const [, factor, shift, from, alpha] = given.match(/=(\d?)\(w([+-]\d)\)2.*w0=(-?\d+).*α=(0\.\d+)/);
  const [scale, start] = [Number(factor || 1), Number(from)];
  const slope = 2 * scale * (start + Number(shift));
  const next = start - Number(alpha) * slope;
  return [slope, next, scale * (next + Number(shift)) ** 2].map((value) => Number(value.toFixed(8)));
}

test("a slip is named, the solution follows, and the count survives a reload", async ({ page }) => {
  await page.goto("practice.html");
  await page.getByRole("link", { name: "A step by hand" }).click();
  const [parts, answers] = [page.locator("form.part"), await stepAnswers(page)];
  await answer(parts.first(), "<b>");
  await expect(parts.first()).toHaveAttribute("data-outcome", "open");
  await answer(parts.first(), answers[0] / 2);
  await expect(parts.first()).toContainText("You have lost the 2");
  for (const [index, value] of answers.entries()) await answer(parts.nth(index), value);
  await new Figure(page.getByLabel("Worked solution").locator("downhill-figure")).reach();

  const given = await page.locator(".given").textContent();
  await page.getByRole("button", { name: "New numbers" }).click();
  await expect(page.locator(".given")).not.toHaveText(given);
  await expect(parts.first().getByRole("textbox")).toHaveValue("");
  await parts.first().getByRole("textbox").fill("1/");
  await page.reload();
  await expect(parts.first().getByRole("textbox")).toHaveValue("1/");
  await page.getByRole("link", { name: "All questions" }).click();
  await expect(page.getByRole("link", { name: "A step by hand" })).toContainText("1 solved");
});

test("a chord is answered by dragging, and stays where it was left", async ({ page }) => {
  const part = await practise(page, "violation");
  const figure = await new Figure(part.locator("downhill-figure")).reach();
  await part.getByRole("button", { name: "Check" }).click();
  await expect(part).toContainText("never rises above this chord");
  const { x, width } = await figure.plot.boundingBox();
  for (const [end, share] of /** @type {const} */ ([["a", 0.45], ["b", 0.57]])) {
    const handle = figure.button(new RegExp(`^End ${end}`));
    const box = await handle.boundingBox();
    await figure.drag(handle, x + share * width - box.x - box.width / 2, 0);
  }
  const chord = await figure.numbers("chord");
  await page.reload();
  await figure.reach();
  expect(await figure.numbers("chord")).toEqual(chord);
  await part.getByRole("button", { name: "Check" }).click();
  await expect(part).toHaveAttribute("data-outcome", "right");
  await figure.drag(figure.button(/^End a/), -150, 0);
  await expect(part.locator(".feedback")).toBeEmpty();
  await expect(page.getByText("1 solved so far")).toBeVisible();
});

test("a fault is reported, and the page goes on with the saved work", async ({ context }) => {
  const page = await context.newPage();
  const [parts, answers] = [await practise(page, "step"), await page.locator(".given").waitFor().then(() => stepAnswers(page))];
  await answer(parts.first(), answers[0]);
  await page.evaluate(() => {
    const random = Math.random;
    Math.random = () => {
      Math.random = random;
      throw new Error("A fault");
    };
  });
  await page.getByRole("button", { name: "New numbers" }).click();
  await expect(page.locator(".saving")).toContainText("fault in Downhill");
  await answer(parts.nth(1), answers[1]);
  await expect(page.locator("[data-outcome=right]")).toHaveCount(2);
  await expect(page.locator(".saving")).toBeHidden();
});

test("two tabs keep each other's work", async ({ page, context }) => {
  const parts = await practise(page, "step");
  const [answers, other] = [await stepAnswers(page), await context.newPage()];
  await other.goto(page.url());
  await answer(other.locator("form.part").nth(0), answers[0]);
  await answer(parts.nth(1), answers[1]);
  await other.reload();
  for (const tab of [page, other]) await expect(tab.locator("[data-outcome=right]")).toHaveCount(2);
});

test("the sample of stored progress opens", async ({ page }) => {
  const text = readFileSync(new URL("../stored/practice-progress-1.txt", import.meta.url), "utf8");
  await page.addInitScript(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
  await page.goto("practice.html#kind=step");
  await expect(page.getByText("1 solved so far")).toBeVisible();
  await expect(page.getByRole("textbox").first()).toHaveValue("1/2");
});

for (const [trouble, message, arrange] of /** @type {const} */ ([
  ["blocked", "blocked or full", () => Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked"); } })],
  ["full", "blocked or full", () => (Storage.prototype.setItem = () => { throw new Error("full"); })],
  ["from a later version", "left as it is", () => localStorage.setItem("downhill.progress", "progress=2&x")],
])) {
  test(`storage that is ${trouble} costs only the saving`, async ({ page }) => {
    await page.addInitScript(arrange);
    await page.goto("practice.html#kind=step");
    for (const [index, value] of (await stepAnswers(page)).entries()) {
      await answer(page.locator("form.part").nth(index), value);
    }
    await expect(page.getByText("1 solved so far")).toBeVisible();
    await expect(page.locator(".saving")).toContainText(message);
    if (message === "left as it is") {
      expect(await page.evaluate((key) => localStorage.getItem(key), KEY)).toBe("progress=2&x");
    }
  });
}

test.describe("on a narrow phone", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 640 } });

  test("the navigation takes one line, and no question or solution is wider than the screen", async ({ page }) => {
    await page.goto("practice.html");
    await expect(page.locator(".gallery a")).toHaveCount(29);
    expect((await page.locator("header.site").boundingBox()).height).toBeLessThan(55);
    for (const kind of await page.locator(".gallery a").evaluateAll((links) => links.map((a) => a.getAttribute("href")))) {
      await page.goto(`practice.html${kind}`);
      await page.getByRole("button", { name: "Show the solution" }).click();
      await expect(page.locator(".solution canvas").first()).toBeAttached();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), kind).toBe(360);
    }
  });
});
