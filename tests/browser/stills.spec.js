// A lesson before its module has loaded: the stills, and what becomes of a reader's input.

import { readFileSync } from "node:fs";
import { PHONE, expect, figureIn, holdModule, spot, swipe, test } from "./support.js";

const LESSONS = ["index", "momentum", "sgd", "svm", "constraints", "kernels", "networks"];

/** The share of two screenshots' pixels that plainly differ. Runs in the page. */
async function difference(shots) {
  const [a, b] = await Promise.all(
    shots.map(async (shot) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    }),
  );
  return a.filter((value, index) => Math.abs(value - b[index]) > 48).length / (0.75 * a.length);
}

for (const lesson of LESSONS) {
  test(`every still of ${lesson}.html is drawn at the size of its plot`, async ({ page }) => {
    await holdModule(page);
    await page.goto(`${lesson}.html`);
    // Stacked plots have set sizes, but for the pixel that two in a row may split. The others share what the words leave, which the build estimates.
    for (const [width, height, slack] of [[375, 700, 0.007], [592, 700, 0.007], [752, 1000, 0.3], [1366, 680, 0.3], [1920, 950, 0.3]]) {
      await page.setViewportSize({ width, height });
      const plots = await page.locator(".plot").evaluateAll((all) =>
        all.map((plot) => ({
          file: [...plot.querySelectorAll("source")].find((source) => matchMedia(source.media).matches).srcset,
          size: [plot.clientWidth, plot.clientHeight],
        })),
      );
      for (const { file, size } of plots) {
        const [, ...drawn] = readFileSync(`dist/${file}`, "utf8").match(/viewBox="0 0 (\d+) (\d+)" preserveAspectRatio/);
        const errors = drawn.map((length, axis) => Math.abs(length / 5 / size[axis] - 1));
        expect.soft(Math.max(...errors), `${file} for ${size}`).toBeLessThanOrEqual(slack);
      }
    }
  });

  test(`${lesson}.html prints a picture in every plot, and fetches only those in sight until then`, async ({ page }) => {
    await holdModule(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.goto(`${lesson}.html`);
    const haveLoaded = (images) => images.evaluateAll((all) => all.map((image) => image.naturalWidth > 0));
    expect(await haveLoaded(page.locator(".plot > img"))).not.toContain(true);
    expect(await haveLoaded(page.locator("figure").nth(2).locator("img"))).not.toContain(true);
    await page.pdf();
    expect(await haveLoaded(page.locator(".plot > img"))).not.toContain(false);
    await page.emulateMedia({ media: "print" });
    await expect(page.locator(".plot img:visible")).toHaveCount(await page.locator(".plot").count());
    await expect(page.locator(".waiting:visible, img[src*=dark]:visible")).toHaveCount(0);
  });
}

// Beside the text a still is stretched to its plot, so more of its lines are a pixel or two off.
const DEVICES = {
  "narrow window": [{ viewport: { width: 592, height: 700 }, colorScheme: "light" }, 0.01],
  phone: [{ ...PHONE, colorScheme: "dark" }, 0.01],
  laptop: [{ viewport: { width: 1366, height: 680 }, colorScheme: "light" }, 0.05],
};

for (const [device, [options, slack]] of Object.entries(DEVICES)) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    for (const [lesson, name] of [["index", "bowl"], ["index", "descend"], ["index", "fates"], ["svm", "soft"]]) {
      test(`the figure ${name} looks the same before and after it starts`, async ({ page }) => {
        const release = await holdModule(page);
        await page.goto(`${lesson}.html`);
        const { root, plot } = figureIn(page, name);
        await root.evaluate((element) => element.scrollIntoView());
        await expect.poll(() => plot.locator("picture img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
        await page.evaluate(() => document.fonts.ready);
        const shoot = async () => (await page.screenshot({ clip: await plot.boundingBox() })).toString("base64");
        await root.locator(".waiting").evaluate((note) => (note.style.visibility = "hidden"));
        const track = () => root.locator(".track rect").evaluateAll((all) => all.map((zone) => [zone.classList.value, zone.getAttribute("width")]));
        const [still, zones] = [await shoot(), await track()];
        release();
        await expect(plot.locator("canvas.moving")).toBeAttached();
        expect(await track()).toEqual(zones);
        await expect(root.locator("img")).toHaveCount(0, { timeout: 30_000 });
        expect(await page.evaluate(difference, [still, await shoot()])).toBeLessThan(slack);
      });
    }
  });
}

test("no still is fetched once the module has loaded", async ({ page }) => {
  await page.goto("svm.html");
  await figureIn(page, "many").reach();
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  for (const name of ["angle", "soft", "check"]) await figureIn(page, name).reach();
  expect(asked.filter((address) => address.includes("stills/"))).toEqual([]);
});

test("a figure's copy of the page's styles loses no declaration", async ({ page }) => {
  await page.goto("index.html");
  const rules = await figureIn(page, "bowl").root.evaluate((host) => [...host.shadowRoot.adoptedStyleSheets[0].cssRules].map((rule) => rule.cssText));
  expect(rules.length).toBeGreaterThan(100);
  expect(await page.evaluate(() => [...document.styleSheets[0].cssRules].map((rule) => rule.cssText))).toEqual(rules);
});

test.describe("input that comes before the module", () => {
  const example = (page, scene) => page.locator(`button[data-scene="${scene}"]`).first();
  /** Each is what a reader does to the first figure, and what its scene must then hold. */
  const DEEDS = {
    "a move of the slider": [({ slider }) => slider.fill("1.1"), /rate=1\.1&/],
    "typed text": [({ rate }) => rate.fill("0.75"), /rate=0\.75&/],
    "two presses of a button": [(bowl) => bowl.button("Step back").click({ clickCount: 2 }), /step=18/],
    "a click on the plot": [async ({ page, plot }) => page.mouse.click(...Object.values(await spot(plot, 0.8))), /start=6\.(2[89]|3)/],
    "a drag on the plot": [(bowl) => bowl.drag(bowl.plot, 112, 0), /start=[45]/],
    "a key on the plot": [({ plot }) => plot.press("Shift+ArrowRight"), /start=1&/],
    "an example": [({ page }) => example(page, "rate=0.9").click(), /rate=0\.9&/],
    "an example after a move": [async ({ page, slider }) => (await slider.fill("1.1"), example(page, "rate=0.9").click()), /rate=0\.9&/],
    "a move after an example": [async ({ page, slider }) => (await example(page, "rate=0.9").click(), slider.fill("1.1")), /rate=1\.1&/],
  };

  async function openHeld(page) {
    const release = await holdModule(page);
    await page.goto("index.html");
    const bowl = figureIn(page, "bowl");
    await expect(bowl.root.getByText("Loading the controls")).toBeVisible();
    return [bowl, release];
  }

  for (const [name, [deed, outcome]] of Object.entries(DEEDS)) {
    test(`${name} is kept, and takes effect`, async ({ page }) => {
      const [bowl, release] = await openHeld(page);
      await deed(bowl);
      await expect(bowl.root.locator("[aria-live=polite]")).toContainText("Your change is kept");
      release();
      await expect.poll(() => bowl.root.evaluate((element) => element.scene)).toMatch(outcome);
      await expect(bowl.root.locator(".waiting, img")).toHaveCount(0);
    });
  }

  test("typing carries on across the start", async ({ page }) => {
    const [bowl, release] = await openHeld(page);
    await bowl.rate.fill("0.5");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("2");
    release();
    await bowl.reach();
    await page.keyboard.type("7");
    await expect.poll(() => bowl.numbers("rate")).toEqual([0.275]);
  });

  test("a drag carries on across the start", async ({ page }) => {
    const [bowl, release] = await openHeld(page);
    await bowl.pull(bowl.plot, 30, 0);
    release();
    await expect(bowl.start).toBeAttached();
    await page.mouse.move(...Object.values(await spot(bowl.plot, 0.8)));
    await page.mouse.up();
    expect((await bowl.numbers("start"))[0]).toBeCloseTo(6.3, 0);
  });

  test("is not taken by a still of another scene than the one that will come back", async ({ page }) => {
    await page.goto("index.html");
    const bowl = figureIn(page, "bowl");
    await bowl.reach();
    await bowl.slider.fill("1.1");
    const release = await holdModule(page);
    await page.reload();
    await expect(bowl.root.getByText("Bringing back")).toBeVisible();
    await page.mouse.click(...Object.values(await spot(bowl.plot, 0.8)));
    release();
    await bowl.reach();
    expect([await bowl.numbers("rate"), await bowl.numbers("start")]).toEqual([[1.1], [0]]);
    await bowl.slider.fill("0.5");
    await expect.poll(() => bowl.numbers("rate")).toEqual([0.5]);
  });

  test("an example goes to its figure at once, and a choice is marked at once", async ({ page }) => {
    await openHeld(page);
    await page.getByRole("button", { name: "At α=0.9" }).last().click();
    await expect(page.getByText("Your change is kept")).toBeInViewport();
    const form = page.locator("form.answer", { hasText: "too long, or" });
    await form.getByRole("radio", { name: "Too long" }).check();
    await form.getByRole("button").click();
    await expect(form.locator(".feedback")).toContainText("Right.");
  });

  test("is plainly refused if the module never comes", async ({ page }) => {
    const release = await holdModule(page, (route) => route.abort());
    await page.goto("index.html");
    const [bowl, form] = [figureIn(page, "bowl"), page.locator("form.answer", { hasText: "next iterate" })];
    await bowl.rate.fill("1.1");
    await bowl.enter(form.getByRole("textbox"), 2.2);
    await expect(form.locator(".feedback")).toContainText("Still loading");
    release();
    await expect(form.locator(".feedback")).toContainText("cannot be checked");
    await expect(bowl.alert).toContainText("did not load");
    await expect(bowl.rate).toBeDisabled();
    await expect(bowl.rate).toHaveValue("0.1");
    await expect(bowl.plot.locator("picture")).toBeVisible();
  });

  test.describe("on a phone", () => {
    test.use(PHONE);

    test("a scroll over a plot or a slider changes nothing", async ({ page }) => {
      const [bowl, release] = await openHeld(page);
      await swipe(page, [await spot(bowl.slider, 0.7), 0, -60]);
      await swipe(page, [await spot(bowl.plot, 0.8, 0.7), 0, -60]);
      release();
      await bowl.reach();
      expect([await bowl.numbers("rate"), await bowl.numbers("start")]).toEqual([[0.1], [0]]);
    });
  });
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("a figure has its picture and its verdict, and its controls say what they need", async ({ page }) => {
    await page.goto("index.html");
    const bowl = figureIn(page, "bowl");
    await expect(bowl.plot.locator("picture img")).toBeVisible();
    await expect(bowl.status).toContainText("converges");
    await expect(bowl.root.locator("noscript span")).toBeVisible();
    await expect(bowl.root.getByText("Loading")).toBeHidden();
    for (const control of [bowl.slider, page.locator("button.try").first(), page.locator(".answer button").first()]) await expect(control).toBeDisabled();
  });
});
