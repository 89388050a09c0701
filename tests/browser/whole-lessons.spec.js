// Each lesson from top to bottom, by the keyboard alone and by a finger alone.

import { PHONE, expect, frames, spot, swipe, test } from "./support.js";

const rightAnswer = (form) => form.querySelector("template").dataset.for;

/** Every prediction has its reply on show, and every question is answered rightly. */
async function expectFinished(page) {
  await expect(page.locator(".predict .reply:visible")).toHaveCount(await page.locator(".predict").count());
  await expect(page.locator("form.answer:not([data-outcome=right])")).toHaveCount(0);
}

/** Runs in the page. What has the focus, and whether a reader can see that. */
function focusStop() {
  const host = document.activeElement;
  const stop = host.shadowRoot?.activeElement ?? host;
  const [box, style] = [stop.getBoundingClientRect(), getComputedStyle(stop)];
  const kinds = { handle: ".handle", slider: "[type=range]", plot: ".plot", choice: ".predict input", answer: ".answer > input", word: ".options input", end: "body" };
  stop.wasFocused = true;
  return {
    kind: Object.keys(kinds).find((kind) => stop.matches(kinds[kind])),
    name: `${host.closest("figure")?.id ?? ""} ${stop.ariaLabel ?? stop.textContent}`.slice(0, 90),
    isSeen: style.outlineStyle !== "none" && box.bottom > 0 && box.top < innerHeight,
    scene: host.scene,
    answer: stop.form?.querySelector("template").dataset.for,
  };
}

for (const lesson of ["index", "momentum", "sgd", "svm", "constraints", "kernels", "networks"]) {
  test(`${lesson}.html can be completed by keyboard alone`, async ({ page }) => {
    test.setTimeout(240_000);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`${lesson}.html`);
    await page.locator("canvas").first().waitFor({ state: "attached" });
    for (let kind; kind !== "end"; ) {
      await page.keyboard.press("Tab");
      await frames(page);
      const stop = await page.evaluate(focusStop);
      kind = stop.kind;
      if (!stop.isSeen && kind !== "end") expect.soft(stop.name).toBe("a visible focus");
      if (kind === "choice") await page.keyboard.press("Space");
      if (kind === "word") {
        await page.keyboard.press("Space");
        while ((await page.locator(":focus").inputValue()) !== stop.answer) await page.keyboard.press("ArrowRight");
        await page.keyboard.press("Enter");
      }
      if (kind === "answer") await page.keyboard.type(`${stop.answer}\n`);
      if (kind === "handle" || kind === "slider") {
        let hasMoved = false;
        for (const key of ["ArrowRight", "ArrowUp", "ArrowLeft"]) {
          if (!hasMoved) await page.keyboard.press(key);
          hasMoved ||= (await page.evaluate(focusStop)).scene !== stop.scene;
        }
        expect.soft(hasMoved, stop.name).toBe(true);
      }
    }
    const stops = page.locator("downhill-figure").locator(".plot, .handle, input, button, select");
    const missed = await stops.evaluateAll((all) => all.filter((it) => !it.wasFocused && it.checkVisibility()).map((it) => it.ariaLabel ?? it.textContent));
    expect(missed).toEqual([]);
    await expectFinished(page);
  });

  test.describe("at 360 pixels", () => {
    test.use({ ...PHONE, viewport: { width: 360, height: 640 } });

    test(`${lesson}.html can be completed by touch alone`, async ({ page }) => {
      test.setTimeout(240_000);
      await page.emulateMedia({ reducedMotion: "reduce" });
      await page.goto(`${lesson}.html`);
      for (const figure of await page.locator("downhill-figure").all()) {
        await figure.scrollIntoViewIfNeeded();
        await figure.locator("canvas").first().waitFor({ state: "attached" });
        await frames(page);
        const scene = () => figure.evaluate((element) => element.scene);
        for (const control of [".handle:not(.small)", "[type=range]"].map((kind) => figure.locator(kind).first())) {
          if (!(await control.count())) continue;
          await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
          const [before, box] = [await scene(), await control.boundingBox()];
          expect.soft(box.height, before).toBeGreaterThanOrEqual(44);
          // One swipe might leave a slider just where it was.
          for (const right of [44, -44]) if ((await scene()) === before) await swipe(page, [await spot(control), right, -6]);
          await expect.poll(scene).not.toBe(before);
        }
      }
      for (const prediction of await page.locator(".predict").all()) await prediction.locator("label").first().tap();
      for (const form of await page.locator("form.answer").all()) {
        const answer = await form.evaluate(rightAnswer);
        await form.getByRole("textbox").or(form.getByRole("radio", { name: answer, exact: true })).tap();
        if (await form.getByRole("textbox").count()) await page.keyboard.insertText(answer);
        await form.getByRole("button", { name: "Check" }).tap();
      }
      await expectFinished(page);
    });
  });
}
