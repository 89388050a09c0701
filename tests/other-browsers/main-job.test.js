// The main job and every figure in Firefox and WebKit, over WebDriver. Screenshots go to test-results/.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";
import { Builder, By, Key, Origin } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import sirv from "sirv";

const BROWSERS = {
  firefox: ["geckodriver", { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"], binary: process.env.FIREFOX } }],
  webkit: ["WebKitWebDriver", { browserName: "MiniBrowser" }],
};

const server = createServer(sirv("dist", { dev: true })).unref();
await once(server.listen(0, "127.0.0.1"), "listening");
const base = `http://127.0.0.1:${server.address().port}/`;
mkdirSync("test-results", { recursive: true });

for (const [name, [program, capabilities]] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let driver, service;
    const inside = (figure, selector) =>
      driver.wait(() => driver.executeScript((figure, selector) => figure.shadowRoot?.querySelector(selector), figure, selector), 20_000, selector);
    const status = async (figure) => driver.executeScript((element) => element.textContent, await inside(figure, "[role=status]"));
    const shoot = async (title) => writeFileSync(`test-results/${name}-${title}.png`, await driver.takeScreenshot(), "base64");

    before(async () => {
      const port = await findFreePort();
      service = spawn(program, [`--port=${port}`], { stdio: "ignore" });
      await waitForServer(`http://127.0.0.1:${port}`, 20_000);
      driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
      await driver.manage().window().setRect({ width: 1280, height: 950 });
    });

    after(async () => {
      await driver?.quit();
      service.kill();
    });

    test("dragging the rate, typing one and clicking a start", async () => {
      await driver.get(`${base}index.html`);
      const figure = await driver.findElement(By.css("downhill-figure"));
      await inside(figure, ".handle");
      assert.match(await status(figure), /converges/);
      const spot = async (selector, across) => {
        const { x, y, width, height } = await driver.executeScript((element) => element.getBoundingClientRect().toJSON(), await inside(figure, selector));
        return { origin: Origin.VIEWPORT, x: Math.round(x + across * width), y: Math.round(y + height / 2) };
      };
      await driver.actions().move(await spot(".track input", 0.09)).press().move(await spot(".track input", 0.92)).release().perform();
      await driver.wait(async () => /diverges/.test(await status(figure)), 10_000);
      await driver.actions().move(await spot(".field", 0.9)).click().sendKeys(Key.END, Key.BACK_SPACE.repeat(8), "1", Key.ENTER).perform();
      await driver.wait(async () => /oscillates/.test(await status(figure)), 10_000);
      await driver.actions().move(await spot(".stage .plot", 0.75)).click().perform();
      const start = Number(new URLSearchParams(await figure.getProperty("scene")).get("start"));
      assert.ok(Math.abs(start - 5.75) < 0.1, `the start is ${start}`);
      await inside(figure, ".handle[aria-label^='Start, w = 5.']");
      await shoot("opening");
    });

    for (const page of ["index", "svm"]) {
      test(`every figure of ${page}.html draws, and follows its handle`, async () => {
        await driver.get(`${base}${page}.html`);
        for (const figure of await driver.findElements(By.css("downhill-figure"))) {
          const id = await driver.executeScript((figure) => (figure.scrollIntoView({ block: "center" }), figure.parentElement.id), figure);
          await inside(figure, ".handle");
          const picture = async () => driver.executeScript((canvas) => canvas.toDataURL(), await inside(figure, ".stage canvas.moving"));
          const first = await picture();
          await shoot(`${page}-${id}`);
          await driver.executeScript((handle) => handle.focus(), await inside(figure, ".stage .handle"));
          await driver.actions().sendKeys(Key.ARROW_RIGHT, Key.ARROW_RIGHT).perform();
          await driver.wait(async () => (await picture()) !== first, 10_000, `${id} did not move`);
        }
      });
    }

    test("a kernel agrees with descend", async () => {
      await driver.get(`${base}lab.html#f=sin(x)+cos(2y)+0.1x^2&show=surface,basins`);
      const [end, last] = await driver.executeAsyncScript(async (base, done) => {
        const { fateMap, descend } = await import(`${base}downhill.js`);
        const options = { objective: "sin(x) + exp(-y^2) + 0.1y^2", rate: 0.1, steps: 50 };
        const { ends } = await fateMap({ ...options, window: [[0, 2], [0, 2]], size: [1, 1] });
        done([[...ends], (await descend({ ...options, start: [1, 1] })).iterates.at(-1)]);
      }, base);
      end.forEach((value, axis) => assert.ok(Math.abs(value - last[axis]) < 1e-12));
      await shoot("lab");
    });
  });
}
