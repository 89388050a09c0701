// A lecture in front of a class: the room's screen, a clicker, predictions and the QR code.

import AxeBuilder from "@axe-core/playwright";
import jsQR from "jsqr";
import { Figure, expect, frames, openLab, test } from "./support.js";

test.use({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });

const BOWL = "f=(w-3)^2&start=0&rate=1.1&window=-3,9";

/** Each slide is a scene, or settings such as `{ title, text }`. */
async function present(page, ...slides) {
  const settings = slides.flatMap((slide) => Object.entries(typeof slide === "string" ? { title: "A scene", scene: slide } : slide));
  await page.goto("about:blank");
  await page.goto(`lab.html#v=1&lecture=${slides.length}&${settings.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&")}&end=1&slide=1`);
  const lab = new Figure(page.locator("downhill-figure"));
  await expect(lab.root.getByRole("heading")).toBeFocused();
  return lab;
}

/** Runs in the page: the main plot's share of the screen, and the parts that do not fit. */
function measure(host) {
  const { width, height } = host.shadowRoot.querySelector(".stage .plot").getBoundingClientRect();
  const parts = [...host.shadowRoot.querySelectorAll(".figure, .lead, .plots, .readouts, .says, .knobs, h2, [data-part=text]")];
  const cut = parts.filter((part) => part.clientHeight && part.scrollHeight > part.clientHeight + 4);
  return { share: (width * height) / (innerWidth * innerHeight), cut: cut.map((part) => part.className || part.tagName), isText: width === 0 };
}

for (const lesson of ["index", "momentum", "sgd", "svm", "constraints", "kernels", "networks"]) {
  test(`the ready lecture of ${lesson}.html is given by clicker alone, and every slide fits`, async ({ page }) => {
    test.slow();
    await page.goto(`${lesson}.html`);
    const [figures, predictions] = [await page.locator("section:not(:has(.question)) > .berth").count(), await page.locator(".predict").count()];
    await page.getByRole("navigation", { name: "Other lessons" }).getByRole("link", { name: /^Present/ }).click();
    const lab = new Figure(page.locator("downhill-figure"));
    const counter = lab.root.getByText(/^\d+ \/ \d+$/);
    const [seen, total] = [{ figures: 0, questions: 0 }, Number((await counter.innerText()).split("/")[1])];
    for (let place = ""; ; await page.keyboard.press("PageDown")) {
      await frames(page);
      const [text, caption] = [await counter.innerText(), await lab.root.locator("[data-part=caption]").textContent()];
      if (place === text + caption) break;
      place = text + caption;
      const { share, cut, isText } = await lab.root.evaluate(measure);
      expect.soft(cut, place).toEqual([]);
      expect.soft(isText || share >= 0.4, `${place} has ${share}`).toBe(true);
      expect.soft(await lab.root.locator(".figure").innerText(), place).not.toMatch(/[$\\]/);
      await expect(lab.alert).toHaveCount(0);
      if (/ A\. .* B\. /.test(caption + (await lab.root.locator("[data-part=text]").textContent()))) seen.questions++;
      else if (!isText) seen.figures++;
    }
    await expect(counter).toHaveText(`${total} / ${total}`);
    // Each prediction is followed by its answer.
    expect(seen).toEqual({ figures: figures + predictions, questions: predictions });
  });
}

test("the main plot has 40% of any screen, however much the scene shows", async ({ page }) => {
  const scenes = [BOWL, "data=1,3;2,5;3,6&batch=2&optimizer=adam", "points=0,0,-1;2,2,1&c=1&show=subgradient,hulls", "f=x^2+3y^2&show=surface,eigen,rates,stationary"];
  const lab = await present(page, ...scenes);
  for (const scene of scenes) {
    for (const [width, height] of [[1280, 720], [1280, 1024], [1920, 1080], [2560, 1080], [3840, 2160]]) {
      await page.setViewportSize({ width, height });
      await frames(page);
      expect.soft((await lab.root.evaluate(measure)).share, `${scene} at ${width}`).toBeGreaterThanOrEqual(0.4);
      for (const part of [lab.slider, lab.status, lab.button("Play")]) await expect.soft(part, `${scene} at ${width}`).toBeInViewport({ ratio: 0.99 });
    }
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.keyboard.press("PageDown");
  }
});

test("a slide keeps μ at hand, and the presenter can reach the rest", async ({ page }) => {
  const lab = await present(page, "f=w^2&start=1&rate=1.2&optimizer=momentum", BOWL);
  const momentum = lab.named("textbox", "Momentum momentum");
  // Momentum converges on this bowl just while α < 1 + μ.
  await expect(lab.status).toContainText("converges");
  await lab.enter(momentum, 0.1);
  await expect(lab.status).toContainText("diverges");
  await page.keyboard.press("PageDown");
  await expect(lab.named("combobox", "Rule")).toHaveCount(0);
  await page.keyboard.press("c");
  await lab.named("combobox", "Rule").selectOption("Momentum");
  await lab.enter(lab.objective, "cos(w) + w^2");
  await expect(lab.objective).toHaveValue("cos(w) + w^2");
  await lab.button("Chord").click();
  await page.keyboard.press("Escape");
  await expect(lab.objective).toHaveCount(0);
  await expect(momentum).toHaveValue("0.9");
  await page.keyboard.press("PageUp");
  await expect(momentum).toHaveValue("0.9");
});

test("a prediction keeps the path, the verdict and the arithmetic back until one key reveals them", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  await lab.button("Lecture").click();
  await lab.button("Predict first").click();
  await lab.button("Add this scene").click();
  await lab.enter(lab.named("textbox", "Caption of scene 1"), String.raw`What does $\alpha = 1.1$ do?`);
  await lab.enter(lab.named("textbox", "Answer of scene 1"), "It flies off.");
  await lab.button("Add a text slide").click();
  await lab.button("Present").click();
  const told = /diverg|6\.6|flies/;
  const expectAsking = async () => {
    await expect(lab.root.locator(".figure")).toContainText("What does");
    expect(await lab.root.locator(".figure").innerText()).not.toMatch(told);
    await expect(lab.slider).toHaveAttribute("aria-valuetext", "1.1");
    await frames(page);
    return lab.picture();
  };
  const hidden = await expectAsking();
  await page.keyboard.press("PageDown");
  await expect(lab.status).toContainText("diverges");
  await expect(lab.root.locator(".figure")).toContainText(/It flies off.*0 − 1\.1 × \(−6\) = 6\.6/);
  await frames(page);
  expect(await lab.picture()).not.toBe(hidden);
  await page.reload();
  await expect(lab.status).toContainText("diverges");
  await page.keyboard.press("PageUp");
  await expectAsking();
  await page.keyboard.press("r");
  await page.keyboard.press("PageDown");
  await expect(lab.root.getByRole("heading")).toHaveText("Scene 2");
  await expect(lab.plot).toBeHidden();
});

test("titles and text take LaTeX, and nothing else", async ({ page }) => {
  const text = String.raw`It costs $5 or $6. $$\frac{a}{b}$$ <b>x</b> $\text{<img src=x>}$ $\href{https://example.org}{y}$ $\frac{1$`;
  const lab = await present(page, { title: String.raw`When $\alpha > 2/\beta$`, text });
  await expect(lab.root.getByRole("heading").locator("math")).toHaveText("α>2/β");
  const words = lab.root.locator("[data-part=text]");
  await expect(words.locator("math mfrac")).toHaveCount(1);
  await expect(words).toContainText(/It costs \$5 or \$6\..*<b>x<\/b>.*<img\ssrc=x>.*frac\{1/);
  await expect(words.locator("a, b, img")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(lab.root.locator(".slides .warning")).toContainText("In $");
});

test("the QR code holds the scene as it stands", async ({ page }) => {
  const lab = await present(page, BOWL, `data=${Array.from({ length: 300 }, (_, x) => `${x},${x % 7}`).join(";")}`);
  await lab.enter(lab.rate, 0.75);
  await lab.button("QR code").click();
  const shot = (await page.screenshot()).toString("base64");
  const pixels = await page.evaluate(async (shot) => {
    const context = new OffscreenCanvas(640, 360).getContext("2d");
    context.drawImage(await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob()), 0, 0, 640, 360);
    return context.getImageData(0, 0, 640, 360).data;
  }, shot);
  const [link, scene] = [jsQR(new Uint8ClampedArray(pixels), 640, 360).data, await lab.root.evaluate((element) => element.scene)];
  await expect(lab.root).toContainText("this computer alone");
  await page.keyboard.press("PageDown");
  await expect(lab.named("img", "QR code of this scene")).toHaveCount(0);
  await page.keyboard.press("q");
  await expect(lab.root).toContainText("too long for a code");

  await page.goto("about:blank");
  await page.goto(link);
  await expect(lab.rate).toHaveValue("0.75");
  expect(await lab.root.evaluate((element) => element.scene)).toBe(scene);
});

for (const colorScheme of ["light", "dark"]) {
  test(`a ${colorScheme} slide's colours hold when the room adds a sixth of white, and axe finds nothing`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    const lab = await present(page, { title: "$x^2$", caption: "A caption", scene: `${BOWL}&optimizer=momentum` });
    const luminance = async (tone) => {
      const digits = await lab.root.locator(".figure").evaluate((figure, tone) => getComputedStyle(figure).getPropertyValue(`--${tone}`), tone);
      const [red, green, blue] = digits.match(/\w\w/g).map((pair) => ((parseInt(pair, 16) / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 1 / 6;
    };
    for (const tone of ["ink", "muted", "curve", "accent", "theory", "warning", "violet", "gold"]) {
      const pair = [await luminance(tone), await luminance("paper")];
      expect.soft(Math.max(...pair) / Math.min(...pair), tone).toBeGreaterThan(3.9);
    }
    for (const key of ["r", "c", "q"]) {
      await page.keyboard.press(key);
      const { violations } = await new AxeBuilder({ page }).include("downhill-figure").withTags(["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"]).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html}`)), key).toEqual([]);
    }
  });
}
