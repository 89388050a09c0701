// The lab as an app: it fills the window, and what is watched stays in view.

import { PHONE, expect, frames, openLab, spot, swipe, test } from "./support.js";

const SCREENS = { phone: PHONE, laptop: { viewport: { width: 1366, height: 680 } }, monitor: { viewport: { width: 1920, height: 1080 } }, "zoomed laptop": { viewport: { width: 683, height: 340 } } };
const SCENES = ["", "data=1,3;2,5;3,6", "f=x^2+3y^2&show=surface,eigen,stationary", "points=0,0,-1;2,2,1;3,1,1&c=1&show=slack,subgradient"];
const area = async (locator) => locator.boundingBox().then(({ width, height }) => width * height);

for (const [name, options] of Object.entries(SCREENS)) {
  test.describe(`on a ${name}`, () => {
    test.use(options);

    test("the plots, the slider, the verdict and Play stay put while the controls scroll", async ({ page }) => {
      for (const scene of SCENES) {
        await page.goto("about:blank");
        const lab = await openLab(page, scene);
        const watched = [lab.plot, lab.slider, lab.status, lab.button("Play"), ...(await lab.root.locator(".twin .plot").all())];
        const boxes = () => Promise.all(watched.map((part) => part.boundingBox()));
        const before = await boxes();
        for (const control of [lab.button("Save the scene"), lab.button("Lecture")]) await control.click({ trial: true });
        for (const part of watched) await expect(part, scene).toBeInViewport({ ratio: 0.99 });
        expect(await boxes(), scene).toEqual(before);
        expect(await page.evaluate(() => [document.documentElement.scrollHeight - innerHeight, scrollY])).toEqual([0, 0]);
      }
    });

    test("any plot can have all the room, through a reload, and give it back", async ({ page }) => {
      const lab = await openLab(page, "f=x^2+3y^2&show=surface");
      const plots = lab.root.locator(".plot");
      const [main, sizes] = [await area(lab.plot), []];
      for (const title of ["contours", "surface", "loss"]) {
        await lab.button(`Enlarge the ${title} plot`).click();
        await page.reload();
        await expect(plots).toHaveCount(1);
        await expect(plots).toBeInViewport({ ratio: 0.99 });
        await expect.poll(() => plots.locator("canvas.moving").evaluate((canvas) => canvas.width)).toBeGreaterThan(30);
        sizes.push(await area(plots));
        await lab.button(`Shrink the ${title} plot`).click();
        await expect(plots).toHaveCount(3);
      }
      expect(Math.min(...sizes)).toBeGreaterThan(1.4 * main);
      expect(await area(lab.plot)).toBe(main);
    });
  });
}

test("an enlarged plot that is switched off gives the room back for good", async ({ page }) => {
  const lab = await openLab(page, "f=x^2+3y^2&show=surface");
  await lab.button("Enlarge the surface plot").click();
  for (const count of [2, 3]) {
    await lab.button("3-D surface").click();
    await expect(lab.root.locator(".plot")).toHaveCount(count);
  }
});

test("a plot is drawn at its new size when another comes", async ({ page }) => {
  const lab = await openLab(page, "f=x^2+3y^2&start=0,0&window=-2,2,-2,2");
  for (const name of ["3-D surface", "Hessian", "Loss", "3-D surface"]) {
    await lab.button(name).click();
    await frames(page, 3);
    expect(Math.abs((await spot(lab.start)).x - (await spot(lab.plot)).x), name).toBeLessThan(1.5);
  }
});

test("a switch stays under the hand, and on a laptop its readings come into view", async ({ page }) => {
  for (const viewport of [PHONE.viewport, { width: 1366, height: 680 }]) {
    await page.setViewportSize(viewport);
    await page.goto("about:blank");
    const lab = await openLab(page, "data=1,3;2,5;3,6");
    await lab.root.locator(".figure").evaluate((figure) => (figure.style.overflowAnchor = "none"));
    const hessian = lab.button("Hessian");
    await hessian.click({ trial: true });
    const before = await hessian.boundingBox();
    await hessian.click();
    expect((await hessian.boundingBox()).y).toBeCloseTo(before.y, 0);
    if (viewport.width > 1000) await expect(lab.reading("Gradient test")).toBeInViewport();
  }
});

test("every switch says what it shows", async ({ page }) => {
  const lab = await openLab(page);
  const switches = await lab.named("group", "Instruments").getByRole("button").all();
  expect(switches.length).toBeGreaterThan(15);
  for (const one of switches) await expect(one).toHaveAccessibleDescription(/\w+ \w+ \w+/);
});

test("typed limits are just what the plot shows, and a bad one is refused", async ({ page }) => {
  const lab = await openLab(page, "f=x^2+3y^2&start=2,1&window=-3,3,-3,3");
  for (const [name, end] of Object.entries({ "x from": 0, "x to": 8, "y from": "1/2", "y to": 2.5 })) await lab.enter(lab.named("textbox", name), end);
  expect(await lab.numbers("window")).toEqual([0, 8, 0.5, 2.5]);
  await frames(page);
  const [{ x, y, width, height }, start] = [await lab.plot.boundingBox(), await spot(lab.start)];
  expect([(start.x - x) / width, (start.y - y) / (height - 24)]).toEqual([expect.closeTo(0.25, 2), expect.closeTo(0.75, 2)]);
  await lab.enter(lab.named("textbox", "x from"), 9);
  await expect(lab.alert).toContainText("x from");
  await page.reload();
  await expect(lab.button("Equal scales")).toHaveAttribute("aria-pressed", "false");
  expect(await lab.numbers("window")).toEqual([0, 8, 0.5, 2.5]);
  await lab.button("Reset view").click();
  expect(await lab.numbers("window")).toEqual([-3, 3, -3, 3]);
});

test("C and the size of a batch are typed", async ({ page }) => {
  let lab = await openLab(page, "points=0,0,-1;2,2,1&show=slack");
  // Both multipliers stop at C, so w = C (2, 2) and the margin is 1/(C √8).
  await lab.enter(lab.named("textbox", "Price C value"), 0.125);
  await expect(lab.status).toContainText("The margin is 2.828");
  lab = await openLab(page, "data=1,3;2,5;3,6;4,9;5,9");
  await lab.enter(lab.named("textbox", "Batch size"), 3);
  await expect(lab.status).toContainText("3 of 5 rows");
  await lab.enter(lab.named("textbox", "Batch size"), 0);
  await expect(lab.alert).toContainText("Batch size");
  await lab.enter(lab.named("textbox", "Batch size"), "all");
  await expect(lab.status).toContainText("converges");
});

test("what a lesson's scene hides can be brought back", async ({ page }) => {
  const lab = await openLab(page, "f=(w-3)^2&hide=transport,loss");
  await lab.button("Show them").click();
  await expect(lab.button("Play")).toBeVisible();
  await expect(lab.button("Loss")).toHaveAttribute("aria-pressed", "false");
});

test("the help opens over the lab, and closes by Escape or by one of its links", async ({ page }) => {
  const [lab, help] = [await openLab(page), page.getByRole("button", { name: "Help" })];
  await help.click();
  await expect(page.getByRole("dialog").getByRole("heading")).toContainText(["Notation", "Keys", "Links"]);
  await page.keyboard.press("Escape");
  await expect(help).toBeFocused();
  await help.click();
  await page.getByRole("link", { name: /rate=1\.1/ }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(lab.status).toContainText("diverges");
});

test.describe("by touch", () => {
  test.use(PHONE);

  test("a swipe scrolls the controls under the plot", async ({ page }) => {
    const lab = await openLab(page);
    const [plot, field] = [await lab.plot.boundingBox(), await lab.objective.boundingBox()];
    await swipe(page, [{ x: 300, y: 640 }, 0, -130]);
    await expect.poll(async () => (await lab.objective.boundingBox()).y).toBeLessThan(field.y - 80);
    expect(await lab.plot.boundingBox()).toEqual(plot);
  });
});
