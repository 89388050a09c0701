// The verdict beside the steps on show, in a figure and from `descend` alike.

import { expect, openHost, openLab, test } from "./support.js";

const call = (page, name, options) =>
  page.evaluate(async ([name, options]) => (await import("./downhill.js"))[name](options), [name, options]);

for (const [objective, start, optimizer, rate, steps, message] of [
  ["ln(1+x^2)", [2], "newton", 1, 30, /^Newton’s method diverges/],
  ["x^2+y^2", [2, 1], "adam", 0.1, 200, /^After 200 steps Adam is within .* jitter.* oscillates/],
  ["(x+2y-7)^2+(2x+y-5)^2", [2, 2], "gd", 0.4, 30, /^After 30 steps .* diverges: only exact arithmetic/],
]) {
  test(`a figure and descend tell one story of ${optimizer} on ${objective}`, async ({ page }) => {
    await openHost(page);
    const { verdict } = await call(page, "descend", { objective, start, rate, steps, optimizer: { name: optimizer } });
    expect(verdict.message).toMatch(message);
    const lab = await openLab(page, `f=${objective}&start=${start}&optimizer=${optimizer}&rate=${rate}&steps=${steps}`);
    await expect(lab.status).toHaveText(verdict.message);
  });
}

test("inspect is right at the tip of a cone, and where a term underflows", async ({ page }) => {
  await openHost(page);
  expect(await call(page, "inspect", { objective: "hypot(x,y)", at: [0, 0] })).toMatchObject({ value: 0, gradient: [0, 0], kink: true });
  const { hessian } = await call(page, "inspect", { objective: "ln(1+x^2)", at: [1e108] });
  expect(hessian[0][0] * 1e216).toBeCloseTo(-2, 10);
});
