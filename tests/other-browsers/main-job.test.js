// The main job and every figure.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { By, Key } from "selenium-webdriver";
import { base, holdModule, inEachBrowser } from "./drivers.js";

inEachBrowser((browser) => {
  // This comes first, before the site is stored for use offline.
  test("a still shows before the module has loaded, and a drag and a click then are kept", async (context) => {
    const release = holdModule();
    context.after(release);
    const figure = await browser.open("index.html");
    const spot = async (selector, across) => browser.spot(await browser.inside(figure, selector), across);
    await browser.until(async () => browser.run((image) => image.naturalWidth, await browser.inside(figure, "picture img")));
    await browser.shoot("still");
    await browser.driver.actions().move(await spot(".track input", 0.09)).press().move(await spot(".track input", 0.92)).release().perform();
    await browser.driver.actions().move(await spot(".stage .plot", 0.75)).click().perform();
    release();
    await browser.inside(figure, ".handle[aria-label^='Start, w = 5.']");
    assert.match(await browser.status(figure), /diverges/);
    // The tab would keep this scene for the next test.
    await browser.run((button) => button.click(), await browser.inside(figure, "[data-do=reset]"));
  });

  test("dragging the rate, typing one and clicking a start", async () => {
    const figure = await browser.open("index.html");
    await browser.inside(figure, ".handle");
    assert.match(await browser.status(figure), /converges/);
    const spot = async (selector, across) => browser.spot(await browser.inside(figure, selector), across);
    const actions = () => browser.driver.actions();
    await actions().move(await spot(".track input", 0.09)).press().move(await spot(".track input", 0.92)).release().perform();
    await browser.until(async () => /diverges/.test(await browser.status(figure)));
    await actions().move(await spot(".field", 0.9)).click().sendKeys(Key.END, Key.BACK_SPACE.repeat(8), "1", Key.ENTER).perform();
    await browser.until(async () => /oscillates/.test(await browser.status(figure)));
    await actions().move(await spot(".stage .plot", 0.75)).click().perform();
    const start = Number(new URLSearchParams(await figure.getProperty("scene")).get("start"));
    assert.ok(Math.abs(start - 5.75) < 0.1, `the start is ${start}`);
    await browser.inside(figure, ".handle[aria-label^='Start, w = 5.']");
    await browser.shoot("bowl");
  });

  for (const page of ["index", "momentum", "sgd", "svm", "constraints", "kernels", "networks"]) {
    test(`every figure of ${page}.html draws, and follows its handle`, async () => {
      await browser.open(`${page}.html`);
      for (const figure of await browser.driver.findElements(By.css("downhill-figure"))) {
        const id = await browser.run((figure) => (figure.scrollIntoView({ block: "center" }), figure.parentElement.id), figure);
        await browser.inside(figure, ".stage canvas.moving[width]");
        const picture = async () => browser.run((canvas) => canvas.toDataURL(), await browser.inside(figure, ".stage canvas.moving"));
        const first = await picture();
        await browser.shoot(`${page}-${id}`);
        // It only states a question's problem, and has nothing to move.
        if (page === "constraints" && id === "figure-check") continue;
        // Points have no handles while some are held out.
        const controls = [".stage .handle", ".handle", "[type=range]"];
        await browser.run((figure, controls) => controls.map((it) => figure.shadowRoot.querySelector(it)).find(Boolean).focus(), figure, controls);
        await browser.driver.actions().sendKeys(Key.ARROW_RIGHT, Key.ARROW_RIGHT).perform();
        await browser.until(async () => (await picture()) !== first, `${id} did not move`);
      }
    });
  }

  test("the lab fills its window at any size, and a slide gives its plot the room", async (context) => {
    const window = browser.driver.manage().window();
    context.after(() => window.setRect({ width: 1280, height: 950 }));
    const shareOf = async (figure, selector) =>
      browser.run((part) => {
        const { top, bottom, width, height } = part.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight ? (width * height) / (innerWidth * innerHeight) : 0;
      }, await browser.inside(figure, selector));
    for (const [width, height] of [[1280, 780], [520, 850]]) {
      await window.setRect({ width, height });
      const figure = await browser.open("lab.html#data=1,3;2,5");
      await browser.inside(figure, ".handle");
      for (const plot of [".stage .plot", ".twin .plot"]) assert.ok((await shareOf(figure, plot)) > 0.1, plot);
      for (const part of ["[data-do=play]", "[role=status]"]) assert.ok((await shareOf(figure, part)) > 0, part);
      await browser.shoot(`lab-${width}`);
    }
    await window.setRect({ width: 1280, height: 850 });
    await browser.driver.get(`${base}index-lecture.html`);
    const [figure] = await browser.until(async () => browser.driver.findElements(By.css("[data-presenting]")).then((all) => all.length && all));
    await browser.driver.actions().sendKeys(Key.PAGE_DOWN).perform();
    await browser.until(async () => (await shareOf(figure, ".stage .plot")) > 0.4);
    await browser.shoot("slide");
  });

  test("a kernel, constraints and a network each reach their result in the lab", async () => {
    for (const [scene, result] of [
      ["points=0,0,-1;1,1,-1;0,1,1;1,0,1&kernel=rbf&gamma=2", /Support vectors: 4/],
      ["f=x^2+y^2&constraints=x+y>=2", /\(1, 1\)/],
      ["rows=spirals&layers=8,8&rate=1&steps=2000", /After 2000 steps .* Wrong: 0 of 200/],
    ]) {
      await browser.driver.get("about:blank");
      const figure = await browser.open(`lab.html#${scene}`);
      await browser.until(async () => result.test(await browser.status(figure)), scene);
    }
  });

  test("a teacher's own question is answered, handed in as a code, and marked", async () => {
    const find = (selector) => browser.until(async () => (await browser.driver.findElements(By.css(selector))).at(-1), selector);
    const says = (selector, words) => browser.until(async () => (await (await find(selector)).getText()).includes(words), words);
    const click = async (selector) => browser.run((it) => it.click(), await find(selector));
    await browser.driver.get(`${base}practice.html#${readFileSync("tests/stored/practice-link-2.txt", "utf8").trim()}`);
    await (await find("[name=name]")).sendKeys("Student A", Key.ENTER);
    await (await find("[name=answer]")).sendKeys("0.98", Key.ENTER);
    await says(".feedback", "Right.");
    await browser.shoot("own-question");
    await click("[data-do=copy-code]");
    const code = await browser.run((it) => it.textContent, await find(".address"));
    await browser.driver.get(`${base}practice.html#mark`);
    await browser.run((field, code) => (field.value = code), await find("[name=codes]"), code);
    await click("[data-do=paste-codes] button");
    await says("tbody tr", "1/5");
  });

  test("the jit agrees with descend", async () => {
    await browser.open("lab.html#f=sin(x)+cos(2y)+0.1x^2&show=surface,basins");
    const [end, last] = await browser.driver.executeAsyncScript(async (base, done) => {
      const { fateMap, descend } = await import(`${base}downhill.js`);
      const options = { objective: "sin(x) + exp(-y^2) + 0.1y^2", rate: 0.1, steps: 50 };
      const { ends } = await fateMap({ ...options, window: [[0, 2], [0, 2]], size: [1, 1] });
      done([[...ends], (await descend({ ...options, start: [1, 1] })).iterates.at(-1)]);
    }, base);
    end.forEach((value, axis) => assert.ok(Math.abs(value - last[axis]) < 1e-12));
    await browser.shoot("lab");
  });
});
