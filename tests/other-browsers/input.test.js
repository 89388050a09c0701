// What each browser does in its own way: undo in a field, a finger on a plot, scrolling, and themes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { By, Key } from "selenium-webdriver";
import { inEachBrowser } from "./drivers.js";

inEachBrowser((browser) => {
  const sceneOf = (figure) => browser.run((figure) => figure.scene, figure);
  const setting = async (figure, key) => new URLSearchParams((await sceneOf(figure)).replaceAll("+", "%2B")).get(key);
  const control = (key) => browser.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();

  // On (w − 3)² a step multiplies the error by 1 − 2α, and on 9w² by 1 − 18α.
  for (const [label, key, before, typed] of [
    ["Learning rate value", "rate", "0.25", "1.1"],
    ["Objective", "f", "(w-3)^2", "9w^2"],
  ]) {
    for (const [manner, ending] of Object.entries({ confirmed: Key.ENTER, unconfirmed: "" })) {
      test(`after undo and redo of ${manner} typing in “${label}”, the field and the scene agree`, async () => {
        const figure = await browser.open("lab.html#f=(w-3)^2&start=1&rate=0.25");
        const field = await browser.inside(figure, `[aria-label='${label}']`);
        const expectBoth = async (value, verdict) => {
          await browser.until(async () => (await browser.status(figure)).includes(verdict), verdict);
          assert.deepEqual([await browser.run((field) => field.value, field), await setting(figure, key)], [value, value]);
        };
        await browser.driver.actions().move(await browser.spot(field)).click().perform();
        await control("a");
        await browser.driver.actions().sendKeys(typed + ending).perform();
        await expectBoth(typed, "diverges");
        await control("z");
        await expectBoth(before, "converges");
        await control("y");
        await expectBoth(typed, "diverges");
        await browser.shoot("undo");
      });
    }
  }

  test("a swipe on an SVM plot, away from its handles, changes no scene", async () => {
    await browser.open("svm.html");
    const figure = await browser.driver.findElement(By.css("#figure-soft downhill-figure"));
    const centre = () => browser.run((figure) => figure.scrollIntoView({ block: "center" }), figure);
    await centre();
    await browser.inside(figure, ".stage .handle");
    const handles = async () => {
      await centre();
      const elements = await browser.run((figure) => [...figure.shadowRoot.querySelectorAll(".stage .handle")], figure);
      return Promise.all(elements.map((element) => browser.spot(element)));
    };
    await browser.run((figure) => figure.addEventListener("pointerdown", (event) => (window.pointerType = event.pointerType), true), figure);
    const scene = await sceneOf(figure);
    for (const [index, [right, down]] of [[0, -80], [0, 80], [80, 0], [-60, 40]].entries()) {
      // Clear of the dot, and within the 44 pixels that a finger's target usually has.
      const point = (await handles())[index];
      await browser.swipe(figure, { ...point, x: point.x + 18 }, right, down);
      assert.equal(await browser.run(() => window.pointerType), "touch");
      assert.equal(await sceneOf(figure), scene);
    }
    await browser.swipe(figure, (await handles())[0], 80, 0);
    await browser.until(async () => (await sceneOf(figure)) !== scene, "a finger on a point did not drag it");
    await browser.shoot("swipe");
  });

  for (const page of ["index", "svm"]) {
    test(`each example button of ${page}.html sets its figure, and brings it into sight`, async () => {
      await browser.open(`${page}.html`);
      const buttons = await browser.run(() => {
        document.querySelectorAll("article details").forEach((solution) => (solution.open = true));
        document.querySelectorAll(".predict input").forEach((choice) => (choice.checked = true));
        return [...document.querySelectorAll("button[data-scene]")];
      });
      assert.ok(buttons.length > 10);
      for (const button of buttons) {
        const [figure, changes] = await browser.run((button) => {
          button.scrollIntoView({ block: "center" });
          return [document.querySelector(`#${button.dataset.figure} downhill-figure`), button.dataset.scene];
        }, button);
        await button.click();
        // A scene writes a fraction as a decimal, and leaves out an empty list or schedule.
        const wanted = changes.split("&").filter((change) => /=(?!none$)[^/]+$/.test(change));
        const isShown = async (figure, wanted) => {
          const shown = decodeURIComponent(figure.scene).split("&");
          const scrolled = scrollY;
          for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
          const { top, bottom } = figure.shadowRoot.querySelector(".stage .plot").getBoundingClientRect();
          return scrolled === scrollY && top >= 0 && bottom <= innerHeight && wanted.every((change) => shown.includes(change));
        };
        await browser.until(() => browser.run(isShown, figure, wanted), changes);
      }
      await browser.shoot(`${page}-example`);
    });
  }

  test("a figure follows its page's theme", async () => {
    const figure = await browser.open("embed.html#f=x^2+4y^2&start=-4,2");
    const plot = await browser.inside(figure, ".stage canvas");
    const isDark = () => browser.run((plot) => getComputedStyle(plot).color.match(/\d+/)[0] > 128, plot);
    assert.equal(await isDark(), false);
    await browser.run(() => (document.body.style.cssText = "background: #111; color: #eee"));
    await browser.until(isDark, "it stayed light");
    await browser.shoot("dark");
  });
});
