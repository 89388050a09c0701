import { Figure, expect, frames, openLab, spot, test } from "./support.js";

const choose = (figure, menu, label) => figure.named("combobox", menu).selectOption({ label });
const scene = (figure) => figure.root.evaluate((element) => element.scene);
const race = (figure) => figure.root.locator("table.race tbody tr");

test("a constant gets a slider, and the reader picks the axes", async ({ page }) => {
  const figure = await openLab(page);
  await figure.objective.fill("f(x, y) = x^2 + k y^2");
  await figure.named("slider", "k").fill("4");
  await expect(figure.button("2/β = 0.25")).toBeVisible();
  await figure.enter(figure.named("textbox", "Value of k"), -1);
  await expect(figure.status).toContainText("diverges");
  await figure.objective.fill("a x^2 + b x + c");
  await expect(figure.status).toContainText("x = −0.5");
  await choose(figure, "Up", "b");
  await expect(figure.plot).toHaveAccessibleName(/over \(x, b\)/);
  await expect(figure.named("slider", "b")).toHaveCount(0);
});

test("each rule shows its own arithmetic", async ({ page }) => {
  const figure = await openLab(page, "f=(w-3)^2&start=0&rate=0.1&step=1");
  await choose(figure, "Rule", "Momentum");
  await expect(figure.root).toContainText("0.9 × (−6) + (−4.8) = −10.2");
  await figure.enter(figure.named("textbox", "Momentum momentum"), 0.5);
  await expect(figure.root).toContainText("0.5 × (−6) + (−4.8) = −7.8");
  await choose(figure, "Schedule", "Backtracking");
  await expect(figure.alert).toContainText("Backtracking");
  await expect(figure.named("combobox", "Schedule")).toHaveValue("none");
  await choose(figure, "Rule", "Newton");
  await expect(figure.rate).toHaveValue("1");
  await expect(figure.status).toContainText(/converges.*3/);
});

test("the surface turns by drag and by keys, and follows the start", async ({ page }) => {
  const figure = await openLab(page, "f=x^2-y^2&show=surface");
  const surface = figure.root.getByLabel(/^The objective as a surface/);
  const layer = (name) => surface.locator(`canvas.${name}`).evaluate((canvas) => canvas.toDataURL());
  await frames(page);
  const before = await layer("shade");
  await figure.drag(surface, 80, 20);
  const [bearing, elevation] = await figure.numbers("turn");
  expect(Math.hypot(bearing - 65, elevation - 42)).toBeLessThan(2);
  await expect.poll(() => layer("shade")).not.toBe(before);
  await surface.press("ArrowLeft");
  expect((await figure.numbers("turn"))[0]).toBeLessThan(bearing);
  await frames(page);
  const path = await layer("moving");
  const { x, y } = await spot(figure.plot, 0.4, 0.45);
  await page.mouse.click(x, y);
  await expect.poll(() => layer("moving")).not.toBe(path);
});

test("every control survives a trip through the address", async ({ page, context }) => {
  const figure = await openLab(page, "f=f(x,y)=x^2+k y^2+xy&start=2,1&rate=0.1");
  for (const group of ["Show", "Runs", "Shape", "Theory"]) {
    const off = figure.named("group", group).getByRole("button", { pressed: false });
    while (await off.count()) await off.first().click();
  }
  await figure.named("slider", "k").fill("2");
  await figure.named("slider", "Position s").fill("0.3");
  await figure.named("slider", "Direction").first().fill("70");
  await figure.button("Log").click();
  await figure.button("Zoom out").click();
  await figure.button("Pin it with its start").click();
  await choose(figure, "Rule", "Adam");
  await figure.enter(figure.named("textbox", "Adam beta1"), 0.8);
  await choose(figure, "Schedule", "Cosine");
  await figure.button("Pin this run").click();
  await figure.enter(figure.named("textbox", "Steps"), 44);
  await figure.button("Step forward").click();
  const other = await context.newPage();
  await other.goto(page.url());
  const copy = await new Figure(other.locator("downhill-figure")).reach();
  expect(await scene(copy)).toBe(await scene(figure));
  const controls = (figure) => figure.root.locator("input:not([type=file]), select, [aria-pressed]").evaluateAll((all) => all.map((it) => it.ariaPressed ?? it.value));
  expect(await controls(copy)).toEqual(await controls(figure));
});

test("a whole lecture can be given in the lab", async ({ page }) => {
  const figure = await openLab(page);
  await figure.enter(figure.objective, "(w-3)^2");
  await figure.enter(figure.named("textbox", "Start"), 0);
  await figure.button("Race").click();
  for (const rate of [0.1, 0.5, 1, 1.1]) {
    await figure.enter(figure.rate, rate);
    await figure.button("Pin this run").click();
  }
  // 0.8³¹ is the first power under a thousandth, one step past the end of the run.
  await expect(race(figure).locator("td:nth-of-type(1)")).toHaveText(["not yet", "not yet", "1", "not yet", "not yet"]);
  await expect(race(figure).nth(3)).toContainText("9");

  await figure.button("Data").click();
  await expect(figure.reading("Best fit")).toHaveText("y = 2x + 1");
  await figure.button("Formula").click();
  await expect(race(figure)).toHaveCount(5);
  while (await figure.button(/^Unpin/).count()) await figure.button(/^Unpin/).first().click();

  await figure.enter(figure.objective, "w^3 - 3w");
  await figure.button("Chord").click();
  await figure.button("Find a violating chord").click();
  await expect(figure.root).toContainText("Not convex.");
  await figure.button("Chord").click();

  await figure.enter(figure.objective, "u^2 + 4uv + v^2");
  await figure.button("Stationary points").click();
  await expect(figure.root.locator("ul.points")).toContainText("saddle");

  await page.getByRole("button", { name: "Gallery" }).click();
  await page.getByRole("link", { name: /^Rosenbrock/ }).click();
  await choose(figure, "Rule", "Momentum");
  await figure.button("Race").click();
  await figure.button("Pin this run").click();
  await choose(figure, "Rule", "Adam");
  await figure.enter(figure.rate, 0.05);
  await expect(race(figure)).toHaveText([/Adam 0\.05\s*\d+/, /Momentum 0\.001\s*\d+/]);
});
