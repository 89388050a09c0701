// A figure on the middle slide of a reveal.js deck, which turns on keys and swipes.

import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import sirv from "sirv";
import { course, sharedSite, test } from "./servers.js";
import { Figure, frames, spot, swipe } from "./support.js";

const [EXAMPLE] = readFileSync("docs/reference/embedding.md", "utf8").match(/<section>.*?<\/script>/s);
const reveal = sirv("node_modules/reveal.js/dist", { dev: true });

async function openDeck(page, serve) {
  const [library, site] = [await serve(reveal), await serve(sharedSite)];
  const deck = `<style>h1 { display: none }</style><link rel="stylesheet" href="${library}/reveal.css">
    <div class="reveal"><div class="slides">
      <section>Before</section>
      ${EXAMPLE.replace("https://example.edu/downhill", site).replace("1.1", "0.1")}
      <section>After</section>
    </div></div>
    <script src="${library}/reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`;
  await page.goto(`${await serve(course(deck))}/#/1`);
  return new Figure(page.locator("downhill-figure")).reach();
}

const slide = (page) => page.evaluate(() => window.Reveal.getIndices().h);

test("what is typed in a field stays there", async ({ page, serve }) => {
  const figure = await openDeck(page, serve);
  await figure.rate.click();
  await page.keyboard.press("ControlOrMeta+a");
  // The deck has a use for the full stop, the space, these letters and these keys.
  await page.keyboard.type("0.25 nop");
  for (const key of ["Backspace", "Backspace", "Backspace", "Backspace", "Home", "ArrowRight", "End", "Enter"]) await page.keyboard.press(key);
  expect(await figure.numbers("rate")).toEqual([0.25]);
  expect(await page.evaluate(() => [window.Reveal.isPaused(), window.Reveal.isOverview()])).toEqual([false, false]);
  expect(await slide(page)).toBe(1);
});

test("keys work a slider, a handle and a button, and do not turn the slide", async ({ page, serve }) => {
  const figure = await openDeck(page, serve);
  await figure.slider.press("ArrowRight");
  await expect.poll(async () => (await figure.numbers("rate"))[0]).toBeGreaterThan(0.1);
  await figure.start.press("ArrowRight");
  await expect.poll(async () => (await figure.numbers("start"))[0]).toBeGreaterThan(0);
  await figure.step.press("Home");
  await expect(figure.step).toHaveValue("0");
  await figure.button("Table of iterates").press("Space");
  await figure.named("region", "Iterates").press("End");
  expect(await slide(page)).toBe(1);
});

test("a clicker, and keys that the focus has no use for, turn the slide", async ({ page, serve }) => {
  const figure = await openDeck(page, serve);
  for (const [control, key] of [
    [figure.rate, "PageDown"],
    [figure.slider, "PageDown"],
    [figure.start, "PageDown"],
    [figure.button("Play"), "ArrowRight"],
  ]) {
    await control.press(key);
    expect(await slide(page)).toBe(2);
    await page.evaluate(() => window.Reveal.slide(1));
  }
  expect(await figure.numbers("rate")).toEqual([0.1]);
});

test.describe("by touch", () => {
  test.use({ hasTouch: true });

  test("dragging the start does not turn the slide, and a swipe over the text does", async ({ page, serve }) => {
    const figure = await openDeck(page, serve);
    await swipe(page, [await spot(figure.start), 200, 0]);
    await frames(page);
    expect((await figure.numbers("start"))[0]).toBeGreaterThan(1);
    expect(await slide(page)).toBe(1);
    await swipe(page, [await spot(figure.status), -200, 0]);
    await expect.poll(() => slide(page)).toBe(2);
  });
});
