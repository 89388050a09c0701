// A lesson's text and its figures are seen together, and the reader knows where they are.

import { Figure, PHONE, expect, figureIn, frames, openLesson, spot, swipe, test } from "./support.js";

const LAPTOP = { viewport: { width: 1366, height: 680 } };
const scroll = (page) => page.evaluate(() => scrollY);
const putAt = (locator, share) => locator.evaluate((element, share) => scrollBy(0, element.getBoundingClientRect().top - share * innerHeight), share);

/** Whether a press in the middle of it would reach it. */
const isOnTop = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getClientRects()[0];
    return element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
  });

for (const [device, options] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test.describe(`on a ${device}`, () => {
    test.use({ ...options, reducedMotion: "reduce" });

    for (const lesson of ["index", "momentum", "sgd", "svm", "constraints", "kernels", "networks"]) {
      test(`every example of ${lesson}.html shows its scene, and neither moves nor covers its button`, async ({ page }) => {
        test.slow();
        await page.goto(`${lesson}.html`);
        await page.locator("canvas").first().waitFor();
        // As in Safari, which does not keep the text still by itself.
        await page.addStyleTag({ content: "* { overflow-anchor: none }" });
        await page.locator(".question details").evaluateAll((all) => all.forEach((solution) => (solution.open = true)));
        await page.locator(".predict input").evaluateAll((all) => all.forEach((option) => (option.checked = true)));
        await page.addStyleTag({ content: ".reply { display: block !important }" });
        const buttons = await page.locator("button[data-figure]").all();
        expect(buttons.length).toBeGreaterThan(15);
        for (const [index, button] of buttons.entries()) {
          const { figure: id, scene } = await button.evaluate((element) => ({ ...element.dataset }));
          const figure = new Figure(page.locator(`#${id} downhill-figure`));
          await putAt(button, [0.15, 0.5, 0.85][index % 3]);
          await frames(page);
          const before = await button.boundingBox();
          await button.dispatchEvent("click");
          // On a phone, a graph of operations takes the place of the main plot.
          const plot = (await figure.root.locator(".graphed").count()) ? figure.root.locator(".twin .plot") : figure.plot;
          await expect(plot, scene).toBeInViewport({ ratio: 0.98 });
          const settings = async () => decodeURIComponent(await figure.root.evaluate((element) => element.scene)).split("&");
          const exact = scene.split("&").filter((setting) => /=./.test(setting) && !/\/|=none|^(momentum|rule|schedule)=|=(gd|all|raw|hard)$|^(noise|multiplier)=0$/.test(setting));
          await expect.poll(settings).toEqual(expect.arrayContaining(exact));
          await frames(page);
          await expect(figure.alert, scene).toHaveCount(0);
          expect([await isOnTop(plot), await isOnTop(button)], scene).toEqual([true, true]);
          expect((await button.boundingBox()).y, scene).toBeCloseTo(before.y, 0);
        }
      });
    }

    test("a figure that was called from afar goes back by its button, by Escape or as the reader scrolls on", async ({ page }) => {
      await openLesson(page, "bowl");
      const [button, minima] = [page.locator('button[data-scene^="f=e^w"]'), figureIn(page, "minima")];
      for (const leave of [() => page.getByRole("button", { name: "Put this figure away" }).click(), () => page.keyboard.press("Escape"), () => page.evaluate(() => scrollBy(0, 300))]) {
        await putAt(button, 0.2);
        await button.click();
        await expect(minima.status).toContainText("diverges");
        await expect(minima.plot).toBeInViewport();
        await leave();
        await expect(minima.plot).not.toBeInViewport();
      }
    });

    test("the bar names the section, and the next visit offers to go on from there", async ({ page }) => {
      await openLesson(page, "bowl");
      const [menu, offer] = [page.locator(".lessons summary"), page.getByRole("link", { name: /^Go on from/ })];
      await expect(offer).toHaveCount(0);
      await menu.click();
      await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Convexity" }).click();
      await expect(menu).toContainText("Convexity");
      await expect(page.locator(".lessons > ol")).toBeHidden();
      await menu.click();
      await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "The maximum margin" }).click();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("The maximum margin");
      await expect(offer).toHaveCount(0);
      for (const address of ["index.html", "./"]) {
        await page.goto(address);
        await expect(figureIn(page, "bowl").plot).toBeInViewport({ ratio: 1 });
        await expect(offer).toHaveText("Go on from “Convexity”");
      }
      await offer.click();
      await expect(page.getByRole("heading", { name: "Convexity" })).toBeInViewport();
      await expect(offer).toBeHidden();
    });
  });
}

test.describe("on a laptop", () => {
  test.use(LAPTOP);

  for (const lesson of ["index", "momentum", "sgd", "svm", "constraints", "kernels", "networks"]) {
    test(`each passage of ${lesson}.html has its figure beside it from its first line to its last`, async ({ page }) => {
      test.slow();
      await page.goto(`${lesson}.html`);
      for (const passage of await page.locator("article > section").all()) {
        const figure = new Figure(passage.locator("downhill-figure"));
        for (const edge of ["top", "bottom"]) {
          await passage.evaluate((element, edge) => scrollBy(0, element.getBoundingClientRect()[edge] - (edge === "top" ? 0.4 : 0.5) * innerHeight), edge);
          await expect(passage.locator("figure")).toBeInViewport({ ratio: 1 });
          await expect.poll(() => isOnTop(figure.plot)).toBe(true);
        }
        const [text, plot] = [await passage.boundingBox(), await figure.plot.boundingBox()];
        expect(plot.x).toBeGreaterThan(text.x + text.width);
        expect(plot.height).toBeGreaterThan(250);
        for (const control of [figure.button("Reset"), figure.named("link", "Open in the lab")]) await expect(control).toBeInViewport({ ratio: 1 });
      }
    });
  }

  test("Open in the lab takes the scene as it stands", async ({ page }) => {
    for (const rate of [0.1, 1.1]) {
      const figure = await openLesson(page, "step");
      if (rate !== 0.1) await figure.enter(figure.rate, rate);
      const scene = await figure.root.evaluate((element) => element.scene);
      await figure.named("link", "Open in the lab").click();
      await expect(page).toHaveURL(/lab\.html/);
      const lab = await new Figure(page.locator("downhill-figure")).reach();
      expect(await lab.root.evaluate((element) => element.scene)).toBe(scene);
      await expect(lab.rate).toHaveValue(String(rate));
    }
  });

  test("Tab brings a figure on show", async ({ page }) => {
    await openLesson(page, "bowl");
    await page.getByRole("navigation", { name: "Contents" }).getByRole("link").last().focus();
    const fit = figureIn(page, "fit");
    while (!(await fit.root.evaluate((host) => host.matches(":focus-within")))) await page.keyboard.press("Tab");
    await expect.poll(() => isOnTop(fit.plot)).toBe(true);
  });

  for (const [lesson, symbols] of Object.entries({ index: "βλ∇", svm: "ξ‖" })) {
    test(`no figure of ${lesson}.html has a symbol before its passage or its caption does`, async ({ page }) => {
      await page.goto(`${lesson}.html`);
      let read = "";
      for (const passage of await page.locator("article > section").all()) {
        read += (await passage.textContent()).normalize("NFKC").replaceAll("∥", "‖");
        const shown = await passage.locator(".figure").textContent();
        expect([...symbols].filter((symbol) => shown.includes(symbol) && !read.includes(symbol)), shown).toEqual([]);
      }
    });
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger that ends near the rate 1 lands on the cycle", async ({ page }) => {
    const bowl = await openLesson(page, "bowl");
    const track = (await bowl.slider.boundingBox()).width - 24;
    for (const miss of [-7, 7]) {
      await bowl.enter(bowl.rate, 0.1);
      const from = await spot(bowl.slider, 0);
      await swipe(page, [{ x: from.x + 12 + (track * 0.1) / 1.25, y: from.y }, (track * 0.9) / 1.25 + miss, 0]);
      await expect(bowl.rate).toHaveValue("1");
      await expect(bowl.status).toContainText("oscillates");
    }
  });

  test("a called figure can be worked, and the text behind it stays put", async ({ page }) => {
    await openLesson(page, "bowl");
    const [button, figure] = [page.locator('button[data-scene="rate=0.5"]'), figureIn(page, "rate")];
    await putAt(button, 0.85);
    await button.tap();
    await expect(figure.status).toBeInViewport({ ratio: 1 });
    const before = await scroll(page);
    await swipe(page, [await spot(figure.slider, 0.4), 180, 0]);
    await expect(figure.status).toContainText("diverges");
    expect(await scroll(page)).toBe(before);
  });
});
