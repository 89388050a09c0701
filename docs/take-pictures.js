// Takes the manual's pictures from the built site. Usage: ./x pictures

import { chromium } from "@playwright/test";
import { once } from "node:events";
import { createServer } from "node:http";
import sharp from "sharp";
import sirv from "sirv";

const server = createServer(sirv("dist", { dev: true }));
await once(server.listen(0, "127.0.0.1"), "listening");
const baseURL = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 720 }, reducedMotion: "reduce", serviceWorkers: "block" });

async function settle() {
  await page.waitForTimeout(150);
  await page.locator("[aria-busy]:visible").first().waitFor({ state: "detached" });
}

/** @param {string} address */
async function open(address) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.waitForTimeout(1500);
}

/** @param {string} name */
const press = (name) => page.getByRole("button", { name }).first().click();

/** @param {string} name */
async function save(name) {
  await settle();
  await sharp(await page.screenshot()).webp({ quality: 82 }).toFile(`docs/pictures/${name}.webp`);
}

await open("index.html");
await page.locator("input[data-do=rate]").first().fill("0.85");
await save("lesson");

await open("momentum-lecture.html");
for (let slide = 0; slide < 4; slide++) await page.keyboard.press("PageDown");
await save("slide");

await open("lab.html#f=(1-x)^2+10(y-x^2)^2&start=-1.2,1.6&steps=200&rate=0.15&optimizer=adam&window=-1.8,1.8,-0.6,2&pins=0.01:gd;0.005:momentum");
await save("lab");

await open("lab.html#f=x^2+9y^2&start=-4,1.5&rate=0.02");
await press("Make this scene a question");
await page.getByLabel("Prompt").fill("This valley is narrow. Find a rate $\\alpha$ that gets down it in time.");
await page.getByRole("textbox", { name: "Under" }).fill("0.001");
await page.locator("form.fields").evaluate((form) => scrollBy(0, form.getBoundingClientRect().top - 60));
await save("question");

// A made-up class copies from the printed keys, but for some slips by a factor of two.
const names = [..."ABCDEFGH"].map((letter) => `Student ${letter}`);
await open("practice.html#set=1");
await page.getByLabel("Title").fill("Week 2");
for (const kind of ["step", "rates", "valley"]) await page.locator(`[name=${kind}]`).check();
await page.getByLabel("Names for printed sheets").fill(names.join("\n"));
await page.evaluate(() => void (window.print = () => {}));
await press("Print keys");
const keys = await page.locator(".sheet").evaluateAll((sheets) => sheets.map((sheet) => [...sheet.querySelectorAll(".asks .blank")].map((it) => it.textContent)));
const [link, codes] = [String(await page.getByLabel("Homework link").getAttribute("href")), /** @type {unknown[]} */ ([])];
for (const [place, name] of names.entries()) {
  await open(link);
  if (place) await page.locator("[data-do=rename]").click();
  await page.getByLabel("Your name").fill(name);
  await press("Begin");
  for (const [part, field] of (await page.locator("[name=answer]").all()).entries()) {
    const [right, luck] = [keys[place][part], (3 * place + part * part) % 11];
    for (const answer of luck === 0 ? [`(${right})/2`] : luck < 3 ? [`(${right})/2`, `${right}`] : [`${right}`]) {
      await field.fill(answer);
      await field.press("Enter");
    }
  }
  await press("Copy result code");
  codes.push(await page.getByLabel("Result code").textContent());
}
await open("practice.html#mark");
await page.getByLabel("paste result codes").fill(codes.join("\n"));
await press("Mark these codes");
await page.locator(".screen h2").evaluate((title) => scrollBy(0, title.getBoundingClientRect().top - 60));
await save("marks");

/** @type {[lesson: string, figure: string, from: number, to: number][]} The ends are shares of its first slider. */
const FILM = [
  ["index", "bowl", 0.08, 0.84],
  ["momentum", "heavy", 0.1, 0.8],
  ["sgd", "cloud", 0.1, 0.6],
  ["svm", "soft", 0.2, 0.7],
  ["constraints", "price", 0.4, 0.8],
  ["kernels", "fit", 0.3, 0.7],
  ["networks", "spirals", 0.001, 0.03],
];
const [FRAMES, frames, delay] = [10, /** @type {Buffer[]} */ ([]), /** @type {number[]} */ ([])];
for (const [lesson, name, from, to] of FILM) {
  await open(`${lesson}.html`);
  const figure = page.locator(`#figure-${name}`);
  await figure.evaluate((element) => element.closest("section")?.scrollIntoView());
  await page.waitForTimeout(1000);
  for (let frame = 0; frame < FRAMES; frame++) {
    await figure.getByRole("slider").first().evaluate((/** @type {HTMLInputElement} */ slider, share) => {
      slider.value = String(Number(slider.min) + (Number(slider.max) - Number(slider.min)) * share);
      for (const kind of ["input", "change"]) slider.dispatchEvent(new Event(kind, { bubbles: true, composed: true }));
    }, from + ((to - from) * frame) / (FRAMES - 1));
    await settle();
    frames.push(await sharp(await page.screenshot()).resize(960).toBuffer());
    delay.push(frame === FRAMES - 1 ? 1000 : 200);
  }
}
await sharp(frames, { join: { animated: true } }).gif({ delay, dither: 0, interFrameMaxError: 6 }).toFile("docs/course.gif");

await browser.close();
server.close();
