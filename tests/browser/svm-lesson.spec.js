import { PHONE, expect, figureIn, openLab, spot, test } from "./support.js";

async function open(page, name) {
  await page.goto("svm.html");
  return figureIn(page, name).reach();
}

const point = (figure, number) => figure.button(new RegExp(`^Point ${number}, `));
const value = async (reading) => Number((await reading.innerText()).replace("−", "-"));
const pointCount = async (figure) => (await figure.numbers("points")).length / 3;

test("turning the line changes its margin, and the best line beats it", async ({ page }) => {
  const figure = await open(page, "many");
  await expect(figure.reading("Its margin")).toHaveText("0.64");
  await figure.drag(figure.button(/^Handle 2 of your line/), -60, 0);
  const [w1, w2, b] = await figure.numbers("line");
  const numbers = await figure.numbers("points");
  const distances = [];
  for (let at = 0; at < numbers.length; at += 3) {
    distances.push((numbers[at + 2] * (w1 * numbers[at] + w2 * numbers[at + 1] + b)) / Math.hypot(w1, w2));
  }
  expect(await value(figure.reading("Its margin"))).toBeCloseTo(Math.min(...distances), 2);
  expect(w2).toBeGreaterThan(0.3);
  await figure.button("Show the best line").click();
  await expect(figure.reading("Margin, 1/‖w‖")).toHaveText("1.414");
  await expect(figure.reading("Band's width, 2/‖w‖")).toHaveText("2.828");
});

test("the mouse adds, relabels and deletes a point, and each can be undone", async ({ page }) => {
  const figure = await open(page, "support");
  const { x, y } = await spot(figure.plot, 0.93, 0.3);
  await page.mouse.click(x, y);
  await expect(point(figure, 9)).toHaveAccessibleName(/positive/);
  await figure.button("Switch class").click();
  await expect(figure.status).toContainText("Not separable");
  await figure.button("Delete").click();
  expect(await pointCount(figure)).toBe(8);
  await figure.button("Undo").click();
  await expect(point(figure, 9)).toHaveAccessibleName(/negative/);
  await figure.button("Undo").click();
  await figure.button("Undo").click();
  expect(await pointCount(figure)).toBe(8);
});

test("the keyboard does the same", async ({ page }) => {
  const figure = await open(page, "support");
  await figure.plot.press("Enter");
  await point(figure, 9).press("ArrowRight");
  expect((await figure.numbers("points"))[24]).toBeGreaterThan(2.5);
  await point(figure, 9).press("Enter");
  await expect(point(figure, 9)).toHaveAccessibleName(/negative/);
  await point(figure, 9).press("Delete");
  await expect(figure.plot).toBeFocused();
  expect(await pointCount(figure)).toBe(8);
  await page.keyboard.press("Control+z");
  expect(await pointCount(figure)).toBe(9);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap adds a point or chooses one", async ({ page }) => {
    const figure = await open(page, "support");
    await figure.button("▲ −1").tap();
    const { x, y } = await spot(figure.plot, 0.06, 0.8);
    await page.touchscreen.tap(x, y);
    await expect(point(figure, 9)).toHaveAccessibleName(/negative/);
    await point(figure, 5).tap();
    await figure.button("Delete").tap();
    expect(await pointCount(figure)).toBe(8);
    expect(await value(figure.reading("Margin, 1/‖w‖"))).toBeGreaterThan(1.5);
  });

  test("no formula is cut off", async ({ page }) => {
    for (const lesson of ["index.html", "svm.html"]) {
      await page.goto(lesson);
      await page.evaluate(() => document.fonts.ready);
      const cut = await page.locator(".display").evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent));
      expect(cut).toEqual([]);
    }
  });
});

test("points can be typed, and a bad cell changes nothing", async ({ page }) => {
  const figure = await open(page, "support");
  await figure.button("Table of points").click();
  await figure.enter(figure.named("textbox", "x₁ of point 5"), "3/2");
  await figure.enter(figure.named("textbox", "x₂ of point 5"), "1,5");
  // (1.5, 1.5) is 3/√2 from the line x₁ + x₂ = 6.
  await expect(figure.reading("Band's width, 2/‖w‖")).toHaveText("2.121");
  await figure.enter(figure.named("textbox", "x₂ of point 5"), "high");
  await expect(figure.alert).toContainText("Point 5");
  await expect(figure.reading("Band's width, 2/‖w‖")).toHaveText("2.121");
});

test("both margins change sign when a point crosses the line", async ({ page }) => {
  const figure = await open(page, "margins");
  const cells = figure.root.locator("tbody tr:nth-child(4) td");
  await expect(cells).toHaveText(["4", "▲ −1", "2.5", "0.5"]);
  await figure.drag(point(figure, 4), 90, -40);
  expect(await value(cells.nth(2))).toBeLessThan(0);
  expect((await value(cells.nth(2))) / (await value(cells.nth(3)))).toBeCloseTo(5, 1);
});

test("k scales the functional margin and not the geometric", async ({ page }) => {
  const figure = await open(page, "scale");
  await figure.named("slider", "Scale k").fill("3");
  await expect(figure.reading("Least functional margin")).toHaveText("1.5");
  await expect(figure.reading("Least geometric margin")).toHaveText("0.5");
  await figure.named("slider", "Scale k").fill("0");
  await expect(figure.root).toContainText("there is no line");
});

test("the margin peaks at 45°", async ({ page }) => {
  const figure = await open(page, "angle");
  for (const [angle, margin] of [["45", "1.414"], ["90", "0"], ["0", "0"]]) {
    await figure.named("slider", "Angle of w").fill(angle);
    await expect(figure.reading("Least geometric margin")).toHaveText(margin);
  }
});

test("a separating line is normalised, and any other is refused with the reason", async ({ page }) => {
  const figure = await open(page, "normal");
  await figure.button("Normalise").click();
  await expect(figure.reading("Least functional margin")).toHaveText("1");
  await expect(figure.reading("1/‖w‖")).toHaveText("0.5");
  await page.getByRole("button", { name: "A line that makes a mistake" }).click();
  await figure.button("Normalise").click();
  await expect(figure.root).toContainText("wrong side");
});

test("dragging w moves the line, and leaves the feasible region", async ({ page }) => {
  const figure = await open(page, "weights");
  await expect(figure.reading("Constraints")).toHaveText("all met");
  const before = await figure.picture();
  await figure.drag(figure.button(/^w, at /), -150, 60);
  await expect(figure.reading("Constraints")).toHaveText("broken");
  await expect.poll(() => figure.picture()).not.toBe(before);
  await figure.button("max 1/‖w‖").click();
  await expect(figure.reading("At the optimum")).toHaveText("1.414");
});

test("a chord refutes 1/‖w‖, and the other two objectives are proved convex", async ({ page }) => {
  const figure = await open(page, "shapes");
  await expect(figure.root).toContainText("Not convex.");
  for (const button of await page.locator("li button[data-scene^='f=']").all()) {
    await button.click();
    await expect(figure.root).toContainText("Convex.");
  }
});

test("only a support vector moves the best line, and it follows during the drag", async ({ page }) => {
  const figure = await open(page, "support");
  await figure.drag(point(figure, 3), 40, -30);
  await expect(figure.reading("Best line")).toHaveText("0.5x₁ + 0.5x₂ − 2 = 0");
  await figure.pull(point(figure, 5), 25, -25);
  expect(await value(figure.reading("Margin, 1/‖w‖"))).toBeLessThan(1.2);
});

test("overlapping classes have a witness, and a higher price narrows the soft margin", async ({ page }) => {
  const figure = await open(page, "soft");
  await expect(figure.status).toContainText("lies in both convex hulls");
  const margins = [];
  for (const power of ["-2", "1"]) {
    await figure.named("slider", "Price C").fill(power);
    margins.push(await value(figure.reading("Margin, 1/‖w‖")));
  }
  expect(margins[0]).toBeGreaterThan(2 * margins[1]);
});

test("subgradient descent gets close with α/√t and stalls with α/t²", async ({ page }) => {
  const figure = await open(page, "descent");
  const gap = async () => Number((await figure.status.innerText()).match(/is ([\d.]+) above/)[1]);
  expect(await gap()).toBeLessThan(0.02);
  await figure.button("α/t²").click();
  expect(await gap()).toBeGreaterThan(0.5);
  await figure.step.fill("0");
  await expect(figure.reading("Descent's line")).toHaveText("−0.3x₁ + x₂ − 1 = 0");
});

test("the lab's classifier keeps its points in the address, and explains what has no line", async ({ page }) => {
  const figure = await openLab(page, "f=x^2");
  await figure.button("Classifier").click();
  await figure.drag(point(figure, 5), 20, -20);
  const finding = await figure.status.innerText();
  await page.reload();
  await expect(figure.status).toHaveText(finding);
  for (const [points, message] of [
    ["0,0,1;1,1,1", /two classes/],
    ["", /no points/i],
    ["0,0,-1;1,1,-1;0,1,1;1,0,1", /Not separable/],
    ["0,0,-1;1,1,-1;0,1,1;1,0,1&c=1", /w is zero/],
  ]) {
    await page.goto(`lab.html#points=${points}`);
    await expect(figure.status).toContainText(message);
  }
});

test("dragging the line leaves its scale alone", async ({ page }) => {
  const lab = await openLab(page, "points=0,0,-1;2,2,1&show=line,scale&line=0.6,0.8,-1&k=4");
  await lab.plot.getByRole("button", { name: /line/i }).first().press("ArrowRight");
  await expect.poll(() => lab.numbers("line")).not.toEqual([0.6, 0.8, -1]);
  expect(await lab.numbers("k")).toEqual([4]);
  expect(Math.hypot(...(await lab.numbers("line")).slice(0, 2))).toBeCloseTo(1, 2);
});
