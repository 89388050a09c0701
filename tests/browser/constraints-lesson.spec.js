// Each figure of lesson 5, worked as its caption asks, and constraints in the lab and the API.

import { cases, expect, figureIn, openHost, openLab, spot, test } from "./support.js";

async function open(page, name) {
  await page.goto("constraints.html");
  return figureIn(page, name).reach();
}

const part = (figure, name) => figure.root.locator(`[data-part=${name}]`);
const multipliers = (figure) => part(figure, "multipliers").locator("dd");
const lights = async (figure) => (await part(figure, "conditions").innerText()).match(/[●▲]/g).join("");

/** Drags a handle of the main plot to a pixel or two beside a point. Both axes have one scale. */
async function dragTo(figure, handle, from, [x, y]) {
  const [[left, right, bottom, top], box] = [await figure.numbers("window"), await figure.plot.boundingBox()];
  const scale = Math.min(box.width / (right - left), (box.height - 24) / (top - bottom));
  await figure.drag(handle, (x - from[0]) * scale + 2, (from[1] - y) * scale - 1);
}

test("the point keeps to the circle, and clings where the gradients line up", async ({ page }) => {
  const figure = await open(page, "curve");
  const point = figure.button(/^Test point/);
  await dragTo(figure, point, [-1.4, 0.2], [-1.3, -1.3]);
  await expect(figure.status).toContainText("J = −2 at (−1, −1). The gradients balance");
  await point.press("ArrowRight");
  await expect(figure.status).toContainText("No multipliers balance");
  expect(Math.hypot(...(await figure.numbers("probe")))).toBeCloseTo(Math.SQRT2, 9);
  const before = await figure.status.innerText();
  await figure.drag(figure.button(/^Distance along the curve/), -60, 0);
  await expect(figure.status).not.toHaveText(before);
});

test("the multipliers follow the free minimum in, out and past a corner", async ({ page }) => {
  const figure = await open(page, "region");
  const centre = figure.button(/^Free minimum/);
  await expect(multipliers(figure)).toHaveText(["active a₁ = 2.8", "slack a₂ = 0", "slack a₃ = 0"]);
  await dragTo(figure, centre, [2.4, 0.2], [0, 0]);
  await expect(multipliers(figure)).toHaveText([/slack/, /slack/, /slack/]);
  await dragTo(figure, centre, [0, 0], [2.5, 2.5]);
  await expect(multipliers(figure)).toHaveText([/active/, /active/, /slack/]);
  await expect(figure.status).toContainText("at (1, 1)");
});

test("only one point lights all four conditions", async ({ page }) => {
  const figure = await open(page, "test");
  const point = figure.button(/^Test point/);
  expect(await lights(figure)).toBe("▲●●●");
  await dragTo(figure, point, [-0.3, 0.3], [1, 1]);
  await expect.poll(() => lights(figure)).toBe("●●▲●");
  await dragTo(figure, point, [1, 1], [1, -1]);
  await expect.poll(() => lights(figure)).toBe("●●●●");
  await page.getByRole("button", { name: /^Minimise/ }).click();
  await expect(figure.status).toContainText("No multipliers balance");
});

test("the slope of the lowest value is the multiplier", async ({ page }) => {
  const figure = await open(page, "price");
  await figure.named("slider", "c").fill("3");
  await expect(figure.status).toContainText("J = 4.5 at (1.5, 1.5)");
  await expect(figure.root.getByLabel(/Here its slope is 3$/)).toBeVisible();
  await figure.drag(figure.button("c = 3"), -200, 0);
  await expect(figure.root.getByLabel(/Here its slope is 0$/)).toBeVisible();
});

test("projected descent ends on the rim from any start", async ({ page }) => {
  const figure = await open(page, "project");
  const { x, y } = await spot(figure.plot, 0.3, 0.2);
  await page.mouse.click(x, y);
  await figure.slideTo(0.3);
  await page.mouse.up();
  await expect(figure.status).toContainText("converges to (0.8321, 0.5547), a lowest feasible point");
});

test("a higher penalty comes closer, and needs a lower rate", async ({ page }) => {
  const figure = await open(page, "penalty");
  await figure.named("slider", "k").fill("1");
  await expect(figure.status).toContainText("(0.9524, 0.9524)");
  await figure.named("slider", "k").fill("2");
  await expect(figure.status).not.toContainText("converges");
});

test("the lasso sets a weight to 0, and ridge does not", async ({ page }) => {
  const figure = await open(page, "lasso");
  await dragTo(figure, figure.button(/^Free minimum/).first(), [1.6, 1.2], [2, 0.5]);
  await expect(figure.root.getByLabel(/other constraints.* at \(0\.9\d+, 0\.2\d+\)/)).toBeVisible();
  await expect(figure.status).toContainText("at (1, 0)");
});

test("the dual function climbs to the lowest value, unless there is a gap", async ({ page }) => {
  const figure = await open(page, "dual");
  await figure.named("slider", "Multiplier a").fill("2");
  await expect(figure.reading("J* − q(a)")).toHaveText("0");
  await figure.drag(figure.button(/^Multiplier, a/), 60, 0);
  const [a] = await figure.numbers("multiplier");
  expect(Number(await figure.reading("q(a)").innerText())).toBeCloseTo(2 * a - a ** 2 / 2, 2);
  const wells = await figureIn(page, "gap").reach();
  await wells.named("slider", "Multiplier a").fill("0");
  await expect(wells.reading("J* − q(a)")).toHaveText("1");
});

test("the last figure keeps its answer until a solution shows it", async ({ page }) => {
  const figure = await open(page, "check");
  await expect(figure.status).toHaveCount(0);
  await page.getByText("Worked solution").first().click();
  await page.getByRole("button", { name: "Show it" }).first().click();
  await expect(figure.status).toContainText("J = 5 at (1, 2)");
});

test("the lab takes constraints as they are typed, marks a mistake, and keeps them through a reload", async ({ page }) => {
  const figure = await openLab(page, "f=x^2+y^2");
  const field = figure.named("textbox", "Constraints");
  await field.pressSequentially("x + y ≥ c; 0 <= x <= 0.25");
  await figure.named("slider", "c").fill("2");
  await expect(figure.status).toContainText("converges to (0.25, 1.75)");
  await page.reload();
  await expect(multipliers(figure)).toHaveText(["active a₁ = 3.5", "slack a₂ = 0", "active a₃ = 3"]);
  await field.fill("");
  await field.evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x + y >= 2\r\nx >= 0\n");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, composed: true, cancelable: true }));
  });
  await expect(field).toHaveValue("x + y >= 2; x >= 0");
  await expect(figure.status).toContainText("converges to (1, 1)");
  await figure.enter(field, "x + y > 2");
  await expect(figure.alert.locator("mark")).toHaveText(">");
  await figure.enter(field, "x >= 1; x <= 0");
  await expect(part(figure, "lowest")).toContainText("constraints 1 and 2 together");
  await figure.enter(field, "");
  await expect(figure.status).toContainText("the minimum at (0, 0)");
});

test("the API gives the reference answers, projects its steps, and names bad input", async ({ page }) => {
  await openHost(page);
  const call = (name, options) =>
    page.evaluate(async ([name, options]) => {
      const answer = (await import("./downhill.js"))[name](options);
      return answer.catch(({ message, span, index }) => ({ error: message, span, index }));
    }, [name, options]);
  const near = (numbers) => numbers.map((number) => expect.closeTo(number, 8));
  for (const { objective, constraints, window, feasible = true, at, value, multipliers } of cases("constraints")) {
    const expected = feasible ? { at: near(at), value: expect.closeTo(value, 8), multipliers: near(multipliers) } : { feasible };
    expect(await call("constrainedMinimum", { objective, constraints, window })).toMatchObject(expected);
  }
  const [line, square] = [[[-2, 2]], [[-2, 2], [-2, 2]]];
  const lowest = (objective, constraints, window = square) => call("constrainedMinimum", { objective, constraints, window });
  expect(await lowest("x", ["x^2 + y^2 <= 1"])).toMatchObject({ at: [-1, 0], multipliers: [0.5], global: true });
  expect(await lowest("x", ["x^2 <= 0"], line)).toMatchObject({ at: [0], multipliers: null, global: false });
  expect(await lowest("x y", ["x >= 0", "sqr(y) <= 1"])).toMatchObject({ index: 1, span: [0, 3] });
  expect((await lowest("x y", Array(21).fill("x <= 1"))).error).toContain("limit is 20");
  expect((await lowest("x y z", ["x <= 1"], [...square, [0, 1]])).error).toContain("one or two variables");
  const run = { objective: "x^2 + y^2", start: [3, 0], rate: 0.25, steps: 1 };
  const { iterates, verdict } = await call("descend", { ...run, constraints: ["x + y >= 2"] });
  expect([iterates[1], verdict.at]).toEqual([near([1.75, 0.25]), near([1, 1])]);
  expect((await call("descend", { ...run, constraints: ["x >= 1", "x <= 0"] })).error).toContain("No point was found");
});
