// Firefox and WebKit over WebDriver, on the built site. Screenshots go to test-results/.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, describe } from "node:test";
import { Builder, By, Origin } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { Pointer } from "selenium-webdriver/lib/input.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import sirv from "sirv";

const BROWSERS = {
  firefox: ["geckodriver", { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"], binary: process.env.FIREFOX } }],
  webkit: ["WebKitWebDriver", { browserName: "MiniBrowser" }],
};
const PATIENCE = 20_000;

let held = Promise.resolve();
/** Holds back the answer to a request for WebAssembly, and gives the function that lets it through. */
export function holdModule() {
  let release;
  held = new Promise((resolve) => (release = resolve));
  return release;
}

const files = sirv("dist", { dev: true });
const server = createServer(async (request, response) => {
  if (request.url.endsWith(".wasm")) await held;
  files(request, response);
}).unref();
await once(server.listen(0, "127.0.0.1"), "listening");
export const base = `http://127.0.0.1:${server.address().port}/`;
mkdirSync("test-results", { recursive: true });

/** Runs in the page. */
function sendTouch(figure, path) {
  const target = figure.shadowRoot.elementFromPoint(path[0].x, path[0].y);
  const finger = { pointerType: "touch", pointerId: 7, isPrimary: true, bubbles: true, composed: true };
  const send = (kind, { x, y }, buttons) => target.dispatchEvent(new PointerEvent(kind, { ...finger, clientX: x, clientY: y, buttons }));
  path.forEach((place, index) => send(index ? "pointermove" : "pointerdown", place, 1));
  send("pointerup", path.at(-1), 0);
}

class Browser {
  constructor(name) {
    this.name = name;
  }

  /** Gives the page's first figure. */
  async open(address) {
    await this.driver.get("about:blank");
    await this.driver.get(base + address);
    return this.driver.findElement(By.css("downhill-figure"));
  }

  run(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  until(holds, message) {
    return this.driver.wait(holds, PATIENCE, message);
  }

  inside(figure, selector) {
    return this.until(() => this.run((figure, selector) => figure.shadowRoot?.querySelector(selector), figure, selector), selector);
  }

  async status(figure) {
    return this.run((element) => element.textContent, await this.inside(figure, "[role=status]"));
  }

  /** Where a pointer goes to be at this share of an element's width, half-way down it. */
  async spot(element, across = 0.5) {
    const { x, y, width, height } = await this.run((element) => element.getBoundingClientRect().toJSON(), element);
    return { origin: Origin.VIEWPORT, x: Math.round(x + across * width), y: Math.round(y + height / 2) };
  }

  /** WebKit's driver turns a touch into a mouse, so there a script sends the finger's events. */
  swipe(figure, from, right, down) {
    const path = [0, 1, 2, 3, 4].map((part) => ({ ...from, x: from.x + (right * part) / 4, y: from.y + (down * part) / 4, duration: 0 }));
    if (this.name === "webkit") return this.run(sendTouch, figure, path);
    const finger = new Pointer("finger", Pointer.Type.TOUCH);
    const [arrival, ...moves] = path.map((place) => finger.move(place));
    return this.driver.actions({ async: true }).insert(finger, arrival, finger.press(), ...moves, finger.release()).perform();
  }

  async shoot(title) {
    writeFileSync(`test-results/${this.name}-${title}.png`, await this.driver.takeScreenshot(), "base64");
  }
}

/** Declares the same tests for each browser. */
export function inEachBrowser(declare) {
  for (const [name, [program, capabilities]] of Object.entries(BROWSERS)) {
    describe(name, () => {
      const browser = new Browser(name);
      let service;

      before(async () => {
        const port = await findFreePort();
        service = spawn(program, [`--port=${port}`], { stdio: "ignore" });
        await waitForServer(`http://127.0.0.1:${port}`, PATIENCE);
        browser.driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
        await browser.driver.manage().window().setRect({ width: 1280, height: 950 });
      });

      after(async () => {
        await browser.driver?.quit();
        service.kill();
      });

      declare(browser);
    });
  }
}
