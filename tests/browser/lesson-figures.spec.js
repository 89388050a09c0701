// Each figure of the descent lesson, worked as its caption asks.

import { expect, figureIn, openLesson, spot, test } from "./support.js";

const value = async (locator) => Number((await locator.textContent()).replace("−", "-"));

/** The first figure has a file of its own. */
const WORK = {
  async fit(figure) {
    await expect(figure.reading("Loss on the data")).toHaveText("8.5");
    for (const handle of [/^Right end/, /^Data point 2/, /^Start, /]) {
      const before = await value(figure.reading("Loss on the data"));
      await figure.drag(figure.button(handle), 0, -30);
      const [[w, b], [x1, y1, x2, y2]] = [await figure.numbers("start"), await figure.numbers("data")];
      const loss = ((w * x1 + b - y1) ** 2 + (w * x2 + b - y2) ** 2) / 4;
      expect(await value(figure.reading("Loss on the data"))).toBeCloseTo(loss, 2);
      expect(loss).not.toBeCloseTo(before, 2);
    }
    await figure.button("Best fit").click();
    await expect(figure.reading("Loss on the data")).toHaveText("0");
    await figure.button("Unseen points").click();
    expect(await value(figure.reading("Loss on unseen points"))).toBeGreaterThan(0.1);
  },
  async step(figure) {
    await expect(figure.reading("The tangent promises")).toHaveText("down 3.6");
    await expect(figure.reading("The step delivers")).toHaveText("down 3.24");
    await figure.button("Step forward").click();
    await expect(figure.reading("Slope")).toHaveText("−4.8");
    await figure.enter(figure.rate, 1.1);
    await expect(figure.reading("The step delivers")).toHaveText("up 5.702");
  },
  async turn(figure) {
    await figure.drag(figure.button(/^Direction/), 60, -20);
    const angle = ((await figure.numbers("angle"))[0] * Math.PI) / 180;
    expect(angle).toBeLessThan(2);
    expect(await value(figure.reading("Slope this way"))).toBeCloseTo(-3.5 * Math.cos(angle) - 2 * Math.sin(angle), 2);
    await figure.button("Turn to the steepest").click();
    await expect(figure.reading("Slope this way")).toHaveText("−4.031");
  },
  async descend(figure) {
    await figure.button("Step forward").click();
    await expect(figure.reading("Line at step 1")).toHaveText("y = 0.65x + 0.4");
    await expect(figure.reading("Loss on the data")).toHaveText("3.673");
  },
  async rate(figure) {
    await figure.slideTo(1.1);
    await expect(figure.root).toContainText("1 − 1.1 × 2 = −1.2 flips and grows");
  },
  async pins(figure) {
    await figure.button("Pin this rate").click();
    const pinned = figure.root.locator("tbody tr:not(:first-child)");
    await expect(pinned).toHaveText([/0\.25.*5\.36 × 10⁻⁷/, /0\.75.*5\.36 × 10⁻⁷/]);
    await figure.button("Unpin α = 0.25").click();
    await expect(pinned).toHaveText([/0\.75/]);
  },
  async orbits(figure) {
    await expect(figure.button(/^Quickest/)).toHaveText(/α = 0\.1[23]/);
    await figure.drag(figure.button(/^The present rate/).first(), 120, 0);
    expect(Number(await figure.rate.inputValue())).toBeGreaterThan(0.2);
    for (const [rate, pattern] of [[0.28, /oscillates with period 2/], [0.315, /oscillates with period 4/], [0.35, /oscillates.*chao/]]) {
      await figure.enter(figure.rate, rate);
      await expect(figure.status).toContainText(pattern);
    }
  },
  async fates(figure) {
    await figure.enter(figure.rate, 0.013);
    await expect.poll(() => figure.plot.locator("canvas.shade").evaluate((canvas) => canvas.width)).toBeGreaterThan(400);
    await expect(figure.root.getByRole("listitem")).toContainText(["A, at", "B, at", "C, at", "D, at"]);
    const hue = ([red, green, blue]) => Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
    const hues = new Map();
    for (const [across, down] of [[0.3, 0.2], [0.7, 0.3], [0.3, 0.8], [0.72, 0.7], [0.4, 0.3], [0.62, 0.4], [0.02, 0.05], [0.97, 0.5]]) {
      const { x, y } = await spot(figure.plot.locator("canvas.shade"), across, down);
      await figure.page.mouse.click(x, y);
      const ending = (await figure.status.innerText()).match(/diverges|\(.*?\)/)[0];
      const colour = await figure.plot.locator("canvas.shade").evaluate(
        (canvas, [across, down]) => [...canvas.getContext("2d").getImageData(across * canvas.width, down * canvas.height, 1, 1).data],
        [across, down],
      );
      hues.set(ending, hues.get(ending) ?? hue(colour));
      expect(hue(colour)).toBeCloseTo(hues.get(ending), 0);
    }
    expect(new Set([...hues.values()].map((hue) => Math.round(hue * 4))).size).toBe(5);
  },
  async ceiling(figure) {
    await expect(figure.reading("A fall is guaranteed for")).toHaveText("α < 2");
    await expect(figure.reading("At worst")).toHaveText("down 0.3462");
    await figure.enter(figure.rate, 3);
    await expect(figure.reading("At worst")).toHaveText("up 1.038");
    await expect(figure.reading("The step delivers")).toHaveText(/^down 0\.39/);
  },
  async bound(figure) {
    await expect(figure.reading("Bound at t = 20")).toHaveText("2.25");
    await figure.slideTo(0.9);
    await expect(figure.root).toContainText("No bound is drawn");
  },
  async stretch(figure) {
    await figure.drag(figure.button(/^Data point 2/), 100, 0);
    const [x1, , x2] = await figure.numbers("data");
    const [square, mean] = [(x1 ** 2 + x2 ** 2) / 2, (x1 + x2) / 2];
    const beta = (square + 1) / 2 + Math.hypot((square - 1) / 2, mean);
    await expect(figure.button(/^2\/β/)).toHaveText(`2/β = ${Number((2 / beta).toPrecision(4))}`);
    await expect(figure.status).toContainText("diverges");
  },
  async minima(figure) {
    await expect(figure.root.getByRole("listitem")).toHaveText([/A, at 1/, /Diverges/, /minimum.*1.*−2/, /maximum.*−1.*2/]);
    const { x, y } = await spot(figure.plot, 0.2);
    await figure.page.mouse.click(x, y);
    await expect(figure.status).toContainText(/diverges.*without end/);
  },
  async basins(figure) {
    for (const [kind, count] of [["minimum", 4], ["saddle", 4], ["maximum", 1]]) {
      await expect(figure.root.getByRole("listitem").filter({ hasText: kind })).toHaveCount(count);
    }
    await figure.drag(figure.start, 70, 0);
    await expect(figure.status).toContainText("(3, 2)");
  },
  async chord(figure) {
    await figure.drag(figure.button(/^End b/), 60, 0);
    await figure.named("slider", "Position s").press("ArrowLeft");
    const [[a, b], [s]] = [await figure.numbers("chord"), await figure.numbers("s")];
    expect(b).toBeGreaterThan(5.5);
    expect(await value(figure.reading("Gap"))).toBeCloseTo(s * (1 - s) * (a - b) ** 2, 2);
    await figure.page.getByRole("button", { name: /^the chord from/ }).click();
    await expect(figure.root).toContainText("proves nothing");
    await figure.button("Find a violating chord").click();
    await expect(figure.root).toContainText("Not convex.");
  },
  async chords(figure) {
    await figure.drag(figure.button(/^End p/), 40, -90);
    const [w1, b1, w2, b2] = await figure.numbers("chord");
    const [w, b] = [w2 - w1, b2 - b1];
    expect(b1).toBeGreaterThan(0.5);
    expect(await value(figure.reading("Gap"))).toBeCloseTo((2.5 * w * w + 3 * w * b + b * b) / 8, 2);
    await expect(figure.root).toContainText("Convex.");
  },
  async slice(figure) {
    await figure.drag(figure.button(/^Direction/), -50, -70);
    const [angle] = await figure.numbers("angle");
    expect(angle).toBeGreaterThan(45);
    expect(await value(figure.reading("Curvature this way, dᵀHd"))).toBeCloseTo(2 * Math.cos((angle * Math.PI) / 90), 2);
  },
  async hessian(figure) {
    await expect(figure.reading("Curvature test")).toHaveText("up every way");
    await expect(figure.reading("So this point is")).toHaveText("not stationary");
    for (const [point, kind] of [["(0, 0)", "a saddle"], ["(1.458, −0.3644)", "a minimum"]]) {
      await figure.button(point).click();
      await expect(figure.reading("Gradient test")).toHaveText("zero");
      await expect(figure.reading("So this point is")).toHaveText(kind);
    }
  },
  async floor(figure) {
    await expect(figure.reading("Gradient ∇J")).toHaveText("(1, −2.8)");
    await figure.drag(figure.start, -60, -90);
    const [u, v] = await figure.numbers("start");
    await expect.poll(async () => (await figure.reading("Gradient ∇J").innerText()).replaceAll("−", "-").match(/[-\d.]+/g).map(Number)).toEqual([2 * u, 4 * v].map((slope) => expect.closeTo(slope, 2)));
  },
  async bend(figure) {
    await expect(figure.reading("The step takes it")).toHaveText("down 7.56");
    await expect(figure.reading("The same step takes it")).toHaveText("up 2.16");
    // With curvature 4 the rate 1/2 is 2/β, and the step lands as high as it began.
    await figure.named("slider", "Extra curvature").fill("2");
    await figure.enter(figure.rate, 0.5);
    await expect(figure.reading("The same step takes it")).toHaveText("no change");
  },
  async matrix(figure) {
    await expect(figure.reading("Condition number, λ₂/λ₁")).toHaveText("3");
    await figure.enter(figure.named("textbox", "Top right entry"), 2);
    await expect(figure.named("textbox", "Bottom left entry")).toHaveValue("2");
    await expect(figure.root).toContainText("a flat valley");
    for (let tenth = 0; tenth < 10; tenth++) await figure.named("slider", "Off-diagonal").press("ArrowRight");
    await expect(figure.root).toContainText("a saddle");
    await expect(figure.root).toContainText("1 − 0.55 × (−1) = 1.55");
  },
  async check(figure) {
    await figure.button("Table of iterates").click();
    await figure.button("Step forward").click();
    await expect(figure.root.locator("tr[aria-current] td")).toHaveText(["1", "2.2", "3.24", "−3.6"]);
  },
  async saddle(figure) {
    await expect(figure.status).toContainText("diverges");
    await figure.page.getByText("Worked solution").last().click();
    await figure.page.getByRole("button", { name: /^From/ }).last().click();
    await expect(figure.status).toContainText(/converges.*saddle/);
  },
};

for (const [name, work] of Object.entries(WORK)) {
  test(`the ${name} figure`, async ({ page }) => work(await openLesson(page, name)));
}

test("no figure of the lesson is left out above", async ({ page }) => {
  await page.goto("index.html");
  await expect(page.locator("figure")).toHaveCount(Object.keys(WORK).length + 1);
});

test("a line of minima is named as one", async ({ page }) => {
  const basins = await openLesson(page, "basins");
  await page.locator('button[data-scene^="f=(w1+w2-2)^2"]').click();
  await expect(basins.root.getByRole("listitem")).toHaveText([/a line of minima/]);
});

test("a worked example starts a figure that has not yet been seen", async ({ page }) => {
  await openLesson(page, "bowl");
  await page.getByRole("button", { name: "all the inputs are equal" }).click();
  const stretch = figureIn(page, "stretch");
  await expect(stretch.plot).toBeInViewport({ ratio: 0.9 });
  await expect(stretch.root).toContainText("a line of minima");
});
