// A field shows the value in use, or is marked as refused.

import { PHONE, expect, figureIn, openLab, spot, swipe, test } from "./support.js";
import AxeBuilder from "@axe-core/playwright";

const BOWL = "f=(w-3)^2&start=0&rate=0.5";

test("Ctrl+Z in a field takes the scene back with the text", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  await lab.enter(lab.rate, "1.2");
  await expect(lab.status).toContainText("diverges");
  await page.keyboard.press("Control+z");
  await expect(lab.rate).toHaveValue("0.5");
  await expect(lab.status).toContainText("converges");
  await page.keyboard.press("Control+Shift+z");
  await expect(lab.rate).toHaveValue("1.2");
});

test("a number acts as it is typed, and Escape takes it back", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  await lab.rate.clear();
  await page.keyboard.type("1.20");
  await expect(lab.rate).toHaveValue("1.20");
  expect(await lab.numbers("rate")).toEqual([1.2]);
  await page.keyboard.press("Escape");
  await expect(lab.rate).toHaveValue("0.5");
  await expect(lab.button("Undo")).toBeDisabled();
});

test("refused text is marked, and its message names the field", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  await lab.enter(lab.rate, "abc");
  await expect(lab.rate).toHaveAttribute("aria-invalid", "true");
  await expect(lab.alert).toContainText(/^Learning rate value: /);
  await lab.button("Zoom in").click();
  await expect(lab.rate).toHaveValue("0.5");
  await expect(lab.alert).toHaveCount(0);
});

test("a turn of the wheel is one step of undo", async ({ page }) => {
  const lab = await openLab(page, `${BOWL}&window=-2,8`);
  await lab.plot.hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -20);
  await page.keyboard.up("Control");
  await expect.poll(() => lab.numbers("window")).not.toEqual([-2, 8]);
  await lab.enter(lab.rate, "0.3");
  await lab.button("Undo").click();
  expect(await lab.numbers("window")).not.toEqual([-2, 8]);
  await lab.button("Undo").click();
  expect(await lab.numbers("window")).toEqual([-2, 8]);
});

test("a menu whose options change places shows the one in use", async ({ page }) => {
  const lab = await openLab(page, "f=x^2+k y^2");
  await lab.named("combobox", "Up").selectOption("k");
  await lab.button("Undo").click();
  await expect(lab.named("combobox", "Up")).toHaveValue("y");
  await lab.button("Redo").click();
  await expect(lab.named("combobox", "Up")).toHaveValue("k");
});

test("a file that is not UTF-8 stops, and opens in the encoding that is chosen", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  const buffer = Buffer.from("Größe,Preis\n1,£5.50\n2,£7.50\n3,£9.50\n", "latin1");
  await lab.root.getByLabel("Open a scene or a table").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await expect(lab.alert).toContainText("Line 1 of this file is not text in the encoding UTF-8");
  await expect(lab.objective).toHaveValue("(w-3)^2");
  await lab.named("combobox", "Encoding").selectOption("windows-1252");
  await expect(lab.reading("Best fit")).toHaveText("y = 2x + 3.5");
  await expect(lab.named("combobox", "x")).toHaveValue("Größe");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a swipe that starts on a point leaves it, and a tap or a sideways pull takes hold of it", async ({ page }) => {
    const lab = await openLab(page, "points=0,0,-1;2,2,1&frame=-2,4,-2,4");
    const point = lab.button(/^Point 1,/);
    await swipe(page, [await spot(point), 3, -80]);
    expect(await lab.numbers("points")).toEqual([0, 0, -1, 2, 2, 1]);
    await page.reload();
    await lab.reach();
    await swipe(page, [await spot(point), 50, 0]);
    expect((await lab.numbers("points"))[0]).toBeGreaterThan(0.5);
    await lab.button(/^Point 2,/).tap();
    await expect(lab.button(/^Point 2,/)).toHaveCSS("touch-action", "none");
    await swipe(page, [await spot(lab.button(/^Point 2,/)), 0, 40]);
    expect((await lab.numbers("points"))[4]).toBeLessThan(1.5);
  });

  test("no handle of the SVM lesson crowds another, and every figure has Undo", async ({ page }) => {
    await page.goto("svm.html");
    for (const id of await page.locator("figure[id]").evaluateAll((all) => all.map((it) => it.id))) {
      const figure = await figureIn(page, id.replace("figure-", "")).reach();
      await expect(figure.button("Undo")).toBeVisible();
    }
    const { violations } = await new AxeBuilder({ page }).withRules("target-size").analyze();
    expect(violations.flatMap((it) => it.nodes.map((node) => node.html))).toEqual([]);
  });
});
