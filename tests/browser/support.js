// What the browser tests share: a page that must stay free of errors, and a figure as its reader meets it.

import { expect, test as base } from "@playwright/test";
import { readFileSync } from "node:fs";

export { expect };

export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    await page.route(
      (url) => url.origin !== new URL(baseURL).origin,
      (route) => {
        faults.push(`A request to ${route.request().url()}`);
        return route.abort();
      },
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const PHONE = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const cases = (name) => JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url))).cases;

/** The point at these shares of an element's width and height. */
export async function spot(locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + across * width, y: y + down * height };
}

export const frames = (page, count = 2) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

/** Each finger is where it lands, and how far it then moves right and down. */
export async function swipe(page, ...fingers) {
  const screen = await page.context().newCDPSession(page);
  for (let tenth = 0; tenth <= 10; tenth++) {
    const touchPoints = fingers.map(([{ x, y }, right, down], id) => ({
      id,
      x: x + (right * tenth) / 10,
      y: y + (down * tenth) / 10,
    }));
    await screen.send("Input.dispatchTouchEvent", { type: tenth ? "touchMove" : "touchStart", touchPoints });
    await frames(page, 1);
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await screen.detach();
}

export class Figure {
  constructor(root) {
    this.root = root;
    this.page = root.page();
    this.plot = root.getByLabel(/^Plot/);
    this.slider = this.named("slider", "Learning rate");
    this.rate = this.named("textbox", "Learning rate value");
    this.objective = this.named("textbox", "Objective");
    this.status = root.getByRole("status");
    this.alert = root.getByRole("alert");
    this.start = this.button(/^Start, /);
    this.step = this.named("slider", "Step");
  }

  named(role, name) {
    return this.root.getByRole(role, { name, exact: true });
  }

  button(name) {
    return this.named("button", name);
  }

  /** The value beside a name in the figure's list of readings. */
  reading(name) {
    return this.root.locator(`dt:text-is("${name}") + dd`);
  }

  /** Brings it to the screen, and waits until it is drawn. */
  async reach() {
    await this.root.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
    // A layer has a width once it is drawn. Points have no handles while some are held out.
    await expect(this.plot.locator("canvas.moving[width]")).toBeAttached();
    // Beside a lesson's text, a figure comes on show at the frame after the scroll.
    await frames(this.page);
    await this.page.evaluate(() => document.fonts.ready);
    return this;
  }

  async enter(field, text) {
    await field.fill(String(text));
    await field.press("Enter");
  }

  /** The numbers under one key of its present scene. */
  async numbers(key) {
    const scene = await this.root.evaluate((element) => element.scene);
    return new URLSearchParams(scene).get(key)?.split(/[,;]/).map(Number);
  }

  /** Presses the mouse on an element's centre and moves it, without letting go. */
  async pull(locator, right, down) {
    const { x, y } = await spot(locator);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + right, y + down, { steps: 4 });
  }

  async drag(locator, right, down) {
    await this.pull(locator, right, down);
    await this.page.mouse.up();
  }

  /** Takes the slider's thumb and steers it to a rate by watching the field, without letting go. */
  async slideTo(target) {
    const { x, y, width, height } = await this.slider.boundingBox();
    const perRate = (width - 20) / Number(await this.slider.getAttribute("max"));
    const rate = async () => Number(await this.rate.inputValue());
    let place = x + 10 + perRate * (await rate());
    await this.page.mouse.move(place, y + height / 2);
    await this.page.mouse.down();
    for (let tries = 0; tries < 12 && (await rate()) !== target; tries++) {
      place += perRate * (target - (await rate())) * (tries === 0 ? 1 : 0.6);
      await this.page.mouse.move(place, y + height / 2, { steps: 2 });
    }
    await expect(this.rate).toHaveValue(String(target));
  }

  /** One column of the table of iterates, which must be open. */
  column(index) {
    return this.root.locator(`tbody td:nth-child(${index + 1})`);
  }

  picture(layer = "moving") {
    return this.plot.locator(`canvas.${layer}`).evaluate((canvas) => canvas.toDataURL());
  }
}

/** Holds back the answer to a request for WebAssembly, and gives the function that lets it through. */
export async function holdModule(page, answer = (route) => route.continue()) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => answer(route)));
  return release;
}

export const figureIn = (page, name) => new Figure(page.locator(`#figure-${name} downhill-figure`));

export async function openLesson(page, name) {
  await page.goto("index.html");
  return figureIn(page, name).reach();
}

export async function openLab(page, scene = "") {
  await page.goto(`lab.html#${scene}`);
  return new Figure(page.locator("downhill-figure")).reach();
}

/** Someone else's page, beside the site's files, that loads the public module. */
export async function openHost(page, body = "") {
  const html = `<!doctype html><meta charset="utf-8"><script type="module" src="downhill.js"></script>${body}`;
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body: html }));
  await page.goto("host.html");
}
