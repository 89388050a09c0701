// Free work: any formula, mistakes, the address and undo.

import { expect, frames, openLab, test } from "./support.js";

const BOWL = "f=(w-3)^2&start=0&rate=0.1";

test("a formula applies as it is typed, and is shown back typeset", async ({ page }) => {
  const lab = await openLab(page);
  await lab.objective.clear();
  await lab.objective.pressSequentially("(x - 1)^2 + 2(y + 2)^2");
  await expect(lab.objective).toHaveValue("(x - 1)^2 + 2(y + 2)^2");
  await expect(lab.status).toContainText(/converges.*\(1, −2\)/);
  await expect(lab.root.locator("math msup")).toHaveCount(2);
  await lab.enter(lab.objective, String.raw`\frac{1}{2}(t - 5)^2`);
  await expect(lab.status).toContainText(/converges.*t = 5/);
});

test("typing in the middle of a formula keeps the caret", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  await lab.objective.press("Home");
  await page.keyboard.type("2 + 0.5 ");
  await expect(lab.objective).toHaveValue("2 + 0.5 (w-3)^2");
});

test("a mistake is pointed at, and the last good figure stays", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  const picture = await lab.picture("backdrop");
  await lab.enter(lab.objective, "1 + sqr(w)");
  await expect(lab.alert).toContainText("sqrt");
  await expect(lab.alert.locator("mark")).toHaveText("sqr");
  await lab.enter(lab.objective, "f(x) = x + + ");
  await expect(lab.alert.locator("code")).toContainText("x + +");
  await frames(page);
  expect(await lab.picture("backdrop")).toBe(picture);
  await expect(lab.status).toContainText("w = 3");
  await lab.enter(lab.objective, "(w-4)^2");
  await expect(lab.alert).toHaveCount(0);
});

test("the address holds the scene, through a reload and in a copied link", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const lab = await openLab(page);
  await lab.enter(lab.objective, "x² + |y| + 1");
  await lab.enter(lab.rate, "0.12345678901234566");
  await lab.enter(lab.named("textbox", "Start"), "1/3, -2");
  await lab.button("Copy link").click();
  await expect(lab.root).toContainText("Link copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
  await page.reload();
  await expect(lab.objective).toHaveValue("x² + |y| + 1");
  await expect(lab.rate).toHaveValue("0.12345678901234566");
  expect(await lab.numbers("start")).toEqual([1 / 3, -2]);
});

test("a plus in a typed link is a plus", async ({ page }) => {
  const lab = await openLab(page, "f=x^2+y^2&start=1,2&rate=0.1");
  await expect(lab.objective).toHaveValue("x^2+y^2");
  await expect(lab.root).toContainText("1 − 0.1 × 2 = 0.8");
});

test("bad keys are named, and the rest still loads", async ({ page }) => {
  const lab = await openLab(page, "f=(w-4)^2&rte=3&steps=many&start=1&rate=1.2");
  await expect(lab.alert).toContainText("rte");
  await expect(lab.alert).toContainText("steps");
  await expect(lab.root).toContainText("1 − 1.2 × (−6) = 8.2");
});

test("what a reader types or links stays text", async ({ page }) => {
  const text = '"><i id=own>x</i>';
  const lab = await openLab(page, ["f", "rate", "show", text].map((key) => `${key}=${encodeURIComponent(text)}`).join("&"));
  await expect(lab.objective).toHaveValue(text);
  await expect(lab.alert).toContainText("<i id=own>");
  await expect(page.locator("#own, i")).toHaveCount(0);
});

test("undo and redo take a whole drag at a time", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  await expect(lab.button("Undo")).toBeDisabled();
  await lab.slideTo(0.9);
  await page.mouse.up();
  await lab.enter(lab.objective, "w^4");
  await lab.button("Undo").click();
  await expect(lab.objective).toHaveValue("(w-3)^2");
  await expect(lab.rate).toHaveValue("0.9");
  await page.keyboard.press("Control+z");
  await expect(lab.rate).toHaveValue("0.1");
  await lab.button("Redo").click();
  await expect(page).toHaveURL(/rate=0\.9/);
});

test("the gallery opens a scene in sight, and Back returns", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  await page.getByRole("button", { name: "Gallery" }).click();
  await page.getByRole("link", { name: /^A double well/ }).click();
  await expect(lab.status).toContainText("oscillates");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goBack();
  await expect(lab.objective).toHaveValue("(w-3)^2");
});

for (const scene of ["f=sin(x)/x&start=2", "f=ln(x)+xy^2&start=1,1"]) {
  test(`every instrument switches on and off for ${scene}`, async ({ page }) => {
    const lab = await openLab(page, scene);
    const switches = lab.named("group", "Instruments").getByRole("button");
    const states = () => switches.evaluateAll((all) => all.map((one) => one.ariaPressed === "true"));
    const before = await states();
    expect(before.length).toBeGreaterThan(10);
    for (const wanted of [before.map((state) => !state), before]) {
      for (const one of await switches.all()) await one.press("Enter");
      expect(await states()).toEqual(wanted);
    }
  });
}

test("a formula typed into a fresh lab gets a rate that suits it, until one is chosen", async ({ page }) => {
  const lab = await openLab(page);
  await lab.enter(lab.objective, "1000x^2");
  await expect(lab.status).toContainText("converges");
  await lab.enter(lab.rate, 0.2);
  await lab.enter(lab.objective, "100x^2");
  await expect(lab.status).toContainText("diverges");
});

test("a race says when a run has finished on a maximum", async ({ page }) => {
  await openLab(page, "f=cos(w)&start=0.5&rate=0.5&show=pins&pins=1:newton");
  await expect(page.getByRole("row", { name: /Newton/ })).toContainText("at a maximum");
  await expect(page.getByRole("row", { name: /Plain/ })).not.toContainText("at a");
});

test("a hidden verdict is not given away by the slider", async ({ page }) => {
  const lab = await openLab(page, "f=(w-3)^2&rate=1.1&hide=verdict");
  await expect(lab.slider).toHaveAttribute("aria-valuetext", "1.1");
  await expect(page.locator("[data-part=rate]")).not.toContainText("diverging");
});

test("the fate map letters its limits from left to right, at any rate", async ({ page }) => {
  for (const rate of [0.005, 0.012]) {
    await page.goto("about:blank");
    await openLab(page, `f=(x^2+y-11)^2+(x+y^2-7)^2&window=-5,5,-5,5&show=basins&rate=${rate}`);
    await expect(page.locator(".fates li")).toContainText(["A, at (−3.779", "B, at (−2.805", "C, at (3, 2)", "D, at (3.584"]);
  }
});
