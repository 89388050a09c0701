// Play, pause, step, scrub and the table.

import { expect, frames, openLab, test } from "./support.js";

const BOWL = "f=(w-3)^2&start=0&rate=0.1";

test("stepping and scrubbing fill in each update", async ({ page }) => {
  const lab = await openLab(page, `${BOWL}&steps=20&step=0`);
  await expect(lab.button("Step back")).toBeDisabled();
  await lab.button("Step forward").click();
  await expect(lab.root).toContainText("0.6 − 0.1 × (−4.8) = 1.08");
  await lab.button("Step back").click();
  await expect(lab.root).toContainText("0 − 0.1 × (−6) = 0.6");
  await lab.step.click();
  await expect(lab.root).toContainText("From step 10 to step 11");
  await lab.step.press("End");
  await expect(lab.button("Step forward")).toBeDisabled();
});

test("pause holds the run, and play carries on to its end", async ({ page }) => {
  const lab = await openLab(page, `${BOWL}&steps=300`);
  await lab.button("Play").click();
  await expect(lab.step).not.toHaveValue("0");
  await page.keyboard.press("Space");
  const held = await lab.step.inputValue();
  expect(Number(held)).toBeLessThan(300);
  await frames(page, 30);
  await expect(lab.step).toHaveValue(held);
  await lab.button("Play").click();
  await expect(lab.step).toHaveValue("300", { timeout: 40_000 });
});

test("a key that leads back stops a run that has not yet left its start", async ({ page }) => {
  const lab = await openLab(page, BOWL);
  for (const key of ["Home", "ArrowLeft", "ArrowDown"]) {
    // In one task, so that no frame moves the thumb between the two.
    const label = await lab.step.evaluate((slider, key) => {
      const play = slider.getRootNode().querySelector("[data-do=play]");
      play.click();
      const label = play.ariaLabel;
      slider.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
      return label;
    }, key);
    expect(label).toBe("Pause");
    await frames(page, 30);
    await expect(lab.step).toHaveValue("0");
    await expect(lab.button("Play")).toBeVisible();
  }
});

test("the same keys leave a setting that is typed below its slider", async ({ page }) => {
  const lab = await openLab(page, `${BOWL}&optimizer=adam`);
  const field = lab.named("textbox", "Adam eps");
  await lab.enter(field, "1e-15");
  for (const key of ["Home", "ArrowLeft", "ArrowDown"]) {
    await lab.named("slider", "ε").press(key);
    await frames(page);
    expect(Number(await field.inputValue())).toBe(1e-15);
  }
});

test("with reduced motion the whole run shows at once", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const lab = await openLab(page, BOWL);
  await lab.plot.click();
  expect(await lab.step.inputValue()).toBe("30");
});

test("the table pages through a long run", async ({ page }) => {
  const lab = await openLab(page, `${BOWL}&steps=100000`);
  await lab.button("Table of iterates").click();
  await expect(lab.root.getByRole("row").nth(3).getByRole("cell")).toHaveText(["2", "1.08", "3.6864", "−3.84"]);
  await lab.button("Later").click();
  await expect(lab.column(0).first()).toHaveText("50");
  await lab.button("Last").click();
  await expect(lab.column(0).last()).toHaveText("100000");
  await expect(lab.column(1).last()).toHaveText("3");
});

test("a run that overflows keeps its finite part", async ({ page }) => {
  const lab = await openLab(page, "f=w^4&start=2&rate=1");
  await lab.button("Table of iterates").click();
  await expect(lab.status).toContainText("diverges");
  await expect(lab.column(1)).toContainText(["2", "−30", "107970"]);
  await expect(lab.root).not.toContainText(/NaN|Infinity|\binf\b/);
});

test("a kink is named, and a nearly flat loss draws on both scales", async ({ page }) => {
  const lab = await openLab(page, "f=abs(x)&start=0");
  await expect(lab.root).toContainText("kink");
  await openLab(page, "f=(w-3)^2+2.7&start=3.00000003&rate=0.1");
  await lab.button("Log").click();
  await expect(lab.button("Log")).toHaveAttribute("aria-pressed", "true");
  await expect(lab.status).toContainText("converges");
});
