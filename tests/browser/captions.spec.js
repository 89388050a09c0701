// A caption belongs to the scene on show, whichever way the figure came to it.

import { expect, figureIn, openLesson, test } from "./support.js";

for (const lesson of ["index", "momentum", "sgd", "svm", "constraints", "kernels", "networks"]) {
  test(`in ${lesson}.html each formula that an example brings has a caption of its own`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`${lesson}.html`);
    const formulas = new Map();
    for (const button of await page.locator("button[data-scene]").all()) {
      const { figure: id, scene } = await button.evaluate((element) => ({ ...element.dataset }));
      const [figure, caption] = ["downhill-figure", "figcaption"].map((part) => page.locator(`#${id} ${part}`));
      await figure.scrollIntoViewIfNeeded();
      await figure.locator("canvas").first().waitFor({ state: "attached" });
      await button.dispatchEvent("click");
      const formula = scene.match(/(?:^|&)f=([^&]*)/)?.[1] ?? "its own";
      await expect(async () => {
        const text = await caption.textContent();
        expect(text).not.toContain("example from the text");
        expect(formulas.get(text) ?? formula).toBe(formula);
        formulas.set(text, formula);
      }, scene).toPass({ timeout: 10_000 });
    }
  });
}

test("a caption outlives a drag, and follows undo and reset", async ({ page }) => {
  const figure = await openLesson(page, "basins");
  const caption = page.locator("#figure-basins figcaption");
  await figure.drag(figure.start, 30, 10);
  await expect(caption).toContainText("four minima");
  for (const back of ["Undo", "Reset"]) {
    await page.locator('[data-figure="figure-basins"]').click();
    await expect(caption).toContainText("Every point of the line");
    await figure.button(back).click();
    await expect(caption).toContainText("four minima");
  }
  await figure.root.evaluate((element) => element.demonstrate("f=u^2+v^2"));
  await expect(caption).toContainText("example from the text");
  await page.reload();
  await figure.reach();
  await expect(caption).toContainText("example from the text");
  await figure.button("Reset").click();
  await expect(caption).toContainText("four minima");
});

test("a caption about certain points goes when one of them is moved", async ({ page }) => {
  await page.goto("svm.html");
  const [figure, caption] = [await figureIn(page, "soft").reach(), page.locator("#figure-soft figcaption")];
  await page.getByRole("button", { name: "four points with the classes" }).click();
  await expect(caption).toContainText("no line to draw");
  await figure.button(/^Point 1\b/).press("Shift+ArrowRight");
  await expect(caption).toContainText("While the hulls overlap");
});
