// The functions of downhill.js, on the reference cases and on bad input.

import { cases, expect, openHost, test } from "./support.js";

test.beforeEach(({ page }) => openHost(page));

/** The call's result, or else the message and span of the Error that it rejects with. */
const call = (page, name, options) =>
  page.evaluate(
    async ([name, options]) =>
      (await import("./downhill.js"))[name](options).catch((error) => ({
        refusal: error.constructor === Error && error.message,
        span: error.span,
      })),
    [name, options],
  );

const pick = (source, ...keys) => Object.fromEntries(keys.map((key) => [key, source[key]]));

/** To within `tolerance` of the largest true entry, or of `floor` if that is larger. */
function agree(name, computed, truth, tolerance, floor = 0) {
  const [ours, theirs] = [computed, truth].map((numbers) => [numbers].flat(2));
  const error = Math.max(0, ...theirs.map((entry, index) => Math.abs(entry - ours[index])));
  expect(ours, name).toHaveLength(theirs.length);
  expect(error, name).toBeLessThanOrEqual(tolerance * Math.max(floor, ...theirs.map(Math.abs)));
}

test("inspect reads formulas as people type them", async ({ page }) => {
  for (const { name, typed, variables, at, value, error } of cases("formulas")) {
    const result = await call(page, "inspect", { objective: typed, variables, at: at ?? variables.map(() => 1) });
    if (error) expect(result.span, name).toHaveLength(2);
    else agree(name, result.value, value, 1e-12, 1);
  }
});

test("inspect gives SymPy's derivatives", async ({ page }) => {
  for (const truth of cases("derivatives")) {
    const result = await call(page, "inspect", pick(truth, "objective", "variables", "at"));
    for (const key of ["value", "gradient", "hessian", "eigenvalues"]) {
      agree(`${truth.name}: ${key}`, result[key], truth[key], 1e-9, 1e-300);
    }
  }
  expect((await call(page, "inspect", { objective: "b + 2w", at: [0, 0] })).variables).toEqual(["w", "b"]);
});

test("descend follows PyTorch", async ({ page }) => {
  for (const truth of cases("trajectories").filter(({ optimizer }) => optimizer.name === "gd")) {
    const options = pick(truth, "objective", "variables", "start", "rate", "steps", "optimizer");
    agree(truth.name, (await call(page, "descend", options)).iterates, truth.iterates, 1e-9);
  }
});

test("a verdict says where the run is heading, however few steps are shown", async ({ page }) => {
  for (const [objective, start, rate, verdict] of [
    ["(w-3)^2", 0, 0.999, { kind: "converges", at: [3], point: "minimum", overshoots: true }],
    ["(w-3)^2", 0, 1, { kind: "oscillates", period: 2 }],
    ["(w-3)^2", 0, 1.001, { kind: "diverges" }],
    ["w^3-3w", 2, 1 / 3, { kind: "converges", at: [-1], point: "maximum" }],
    ["ln(x)", 1, 2, { kind: "undefined", step: 1 }],
  ]) {
    expect((await call(page, "descend", { objective, start: [start], rate, steps: 5 })).verdict).toMatchObject(verdict);
  }
});

test("stationaryPoints finds and names every point", async ({ page }) => {
  for (const truth of cases("stationary")) {
    const found = await call(page, "stationaryPoints", pick(truth, "objective", "variables", "window"));
    expect(found, truth.name).toHaveLength(truth.points.length);
    for (const { at, kind } of truth.points) {
      const isNear = (point) => at.every((x, axis) => Math.abs(x - point.at[axis]) < (kind === "undecided" ? 1e-3 : 1e-6));
      expect(found.find(isNear)?.kind, `${truth.name} at ${at}`).toBe(kind);
    }
  }
});

test("contours are typed arrays in the objective's coordinates", async ({ page }) => {
  const window = [[-1, 5], [-3, 2]];
  const traced = await call(page, "contours", { objective: "(x-2)^2 + y^2", window, size: [300, 200], levels: [1, -1] });
  expect(traced.map(({ level, lines }) => [level, lines.length])).toEqual([[1, 1], [-1, 0]]);
  const [line] = traced[0].lines;
  expect(line).toBeInstanceOf(Float64Array);
  const radii = Array.from({ length: line.length / 2 }, (_, index) => Math.hypot(line[2 * index] - 2, line[2 * index + 1]));
  agree("the radius", radii, radii.map(() => 1), 1e-3);
  expect(await call(page, "contours", { objective: "7", window, size: [9, 9], levels: 5 })).toEqual([]);
});

test("fitLine is exact", async ({ page }) => {
  for (const truth of cases("regression")) {
    const fit = await call(page, "fitLine", pick(truth, "x", "y"));
    for (const key of ["w", "b", "loss"]) agree(`${truth.name}: ${key}`, fit[key], truth[key], 1e-9, 1);
    for (const index of [0, 1]) agree(truth.name, fit.eigenvalues[index], truth.eigenvalues[index], 1e-6);
  }
});

test("fitSvm agrees with Clarabel", async ({ page }) => {
  for (const truth of cases("svm")) {
    const fit = await call(page, "fitSvm", pick(truth, "points", "labels", "c"));
    expect(fit.separable, truth.name).toBe(truth.separable);
    if (truth.separable === false) continue;
    const b = truth.b ?? (truth.b_range[0] + truth.b_range[1]) / 2;
    agree(truth.name, [fit.w, fit.b, fit.objective], [truth.w, b, truth.objective], 1e-6);
    expect(fit.support, truth.name).toEqual(truth.support);
  }
});

test("fitSvm with a kernel agrees with Clarabel, and closes the duality gap", async ({ page }) => {
  for (const truth of cases("kernels")) {
    const fit = await call(page, "fitSvm", pick(truth, "points", "labels", "c", "kernel", "at"));
    agree(truth.name, fit.objective, truth.objective, 1e-6);
    agree(truth.name, fit.scores, truth.scores, 1e-3);
    agree(truth.name, fit.gap, 0, 1e-6, truth.objective);
    expect(fit.w?.length, truth.name).toBe(truth.kernel.name === "linear" ? truth.points[0].length : undefined);
  }
});

test("fitSvm gives one line from either solver", async ({ page }) => {
  for (const truth of cases("svm").filter((it) => it.separable !== false)) {
    const [options, at] = [pick(truth, "labels", "c"), [[0.5, -2], [3, 1]]];
    const padded = (points) => points.map((point) => [...point, 7]);
    const exact = await call(page, "fitSvm", { ...options, points: truth.points, at });
    const dual = await call(page, "fitSvm", { ...options, points: padded(truth.points), at: padded(at) });
    agree(truth.name, [dual.w, dual.b, dual.objective, dual.scores], [[...exact.w, 0], exact.b, exact.objective, exact.scores], 1e-6);
    agree(truth.name, exact.gap, 0, 1e-9, exact.objective);
  }
});

test("fitSvm tells a hard margin that does not exist from one that it cannot find", async ({ page }) => {
  const points = Array.from({ length: 40 }, (_, index) => [index]);
  const options = { points, labels: points.map(([x]) => x % 2) };
  expect(await call(page, "fitSvm", { ...options, kernel: { name: "polynomial", degree: 3 } })).toEqual({ separable: false });
  expect((await call(page, "fitSvm", { ...options, kernel: { name: "rbf", gamma: 1 } })).support).toHaveLength(40);
  const { message, best } = await page.evaluate(
    async (options) => (await import("./downhill.js")).fitSvm(options).catch(({ message, best }) => ({ message, best })),
    { ...options, kernel: { name: "rbf", gamma: 0.001 } },
  );
  expect(message).toContain("could not finish");
  expect(best.gap).toBeGreaterThan(1);
});

test("bad input is refused with its cause, and the module goes on working", async ({ page }) => {
  const run = { objective: "(w-3)^2", start: [0], rate: 0.1, steps: 2 };
  const pair = { points: [[0, 0], [1, 1]], labels: [1, -1] };
  const map = { objective: "xy", window: [[0, 1], [0, 1]], size: [9, 9], levels: 3 };
  for (const [name, options, cause] of [
    ["descend", undefined, /object/],
    ["descend", { ...run, stepz: 3 }, /stepz/],
    ["descend", { ...run, objective: 5 }, /objective/],
    ["descend", { ...run, objective: "w+".repeat(6000) + "w" }, /10,000/],
    ["descend", { ...run, objective: `${"(".repeat(2000)}w${")".repeat(2000)}` }, /100/],
    ["descend", { ...run, variables: ["w", "w"], start: [0, 0] }, /\bw\b/],
    ["descend", { ...run, optimizer: { name: "magic" } }, /magic/],
    ...[0, -1, NaN, Infinity, "0.1", null].map((rate) => ["descend", { ...run, rate }, /rate/]),
    ...[-1, 2.5, NaN, 100_001].map((steps) => ["descend", { ...run, steps }, /steps/]),
    ...[0, [], [NaN], ["1"], Array(9).fill(0)].map((start) => ["descend", { ...run, start }, /start/]),
    ["inspect", { objective: "ln(x)", at: [-1] }, /not defined/],
    ["inspect", { objective: "a+b+c+d+g+h+k+m+n", at: Array(9).fill(0) }, /8/],
    ["contours", { ...map, size: [4097, 9] }, /4,096/],
    ["fateMap", { objective: "xy", window: map.window, size: [9, 4097], rate: 0.1, steps: 2 }, /4,096/],
    ["readTable", "1,2\n".repeat(200_001), /200,000/],
    ["readTable", " ".repeat(20 * 2 ** 20 + 1), /20 MB/],
    ["contours", { ...map, levels: [NaN] }, /levels/],
    ["contours", { ...map, window: [[1, 0], [0, 1]] }, /window/],
    ["contours", { ...map, objective: "x", window: [[0, 1]] }, /two variables/],
    ["stationaryPoints", { objective: "x^2", window: [[0, Infinity]] }, /window/],
    ["fitLine", { x: [2, 2], y: [3, 5] }, /valley/],
    ["fitLine", { x: [1, 2], y: [3] }, /length/],
    ["fitLine", { x: [1, NaN], y: [3, 5] }, /finite/],
    ["fitSvm", { ...pair, kernel: "rbf" }, /kernel must be an object/],
    ["fitSvm", { ...pair, kernel: { name: "rbf" } }, /gamma is missing/],
    ["fitSvm", { ...pair, kernel: { name: "rbf", gamma: 1, degree: 2 } }, /degree/],
    ["fitSvm", { ...pair, kernel: { name: "polynomial", degree: 2.5 } }, /degree/],
    ["fitSvm", { ...pair, kernel: { name: "polynomial", degree: 2, offset: -1 } }, /offset/],
    ["fitSvm", { ...pair, kernel: { name: "polynomial", degree: 20 }, at: [[1e40, 0]] }, /overflows/],
    ["fitSvm", { ...pair, at: [[1, 2, 3]] }, /at\[0\] has 3/],
    ["fitSvm", { ...pair, points: [[0, 0], [1]] }, /points\[1\] has 1/],
    ["fitSvm", { ...pair, points: [Array(65).fill(0), Array(65).fill(1)] }, /64 features/],
    ["fitSvm", { ...pair, points: Array(20001).fill([0]) }, /20,000 rows/],
    ["fitSvm", { points: [[0, 0], [1, 1]], labels: [1, 1] }, /two classes/],
    ["fitSvm", { points: [[0, 0], [1, 1]], labels: [1, -1, 1] }, /label/],
    ["fitSvm", { points: [[0, 0], [1, 1]], labels: [1, -1], c: 0 }, /\bc\b/i],
  ]) {
    expect.soft((await call(page, name, options)).refusal, JSON.stringify([name, options]).slice(0, 200)).toMatch(cause);
  }
  expect((await call(page, "inspect", { objective: "θ² + sqr(θ)", at: [1] })).span).toEqual([5, 8]);
  agree("the bowl", (await call(page, "descend", run)).values, [9, 5.76, 3.6864], 1e-12);
});

test("descend takes typed rules, schedules and seeded noise", async ({ page }) => {
  const descend = (options) => call(page, "descend", options);
  for (const { objective, start, rate, steps, optimizer, iterates } of cases("rules")) {
    const run = await descend({ objective, start, rate, steps, optimizer });
    iterates.flat().forEach((expected, index) => expect(run.iterates.flat()[index]).toBeCloseTo(expected, 9));
  }
  const bowl = { objective: "x^2 + 10y^2", start: [10, 1], rate: 0.01, steps: 2 };
  expect((await descend({ ...bowl, schedule: "exact" })).iterates[1][0]).toBeCloseTo(90 / 11, 12);
  expect((await descend({ ...bowl, schedule: "α t" })).iterates[2][0]).toBeCloseTo(10 * 0.98 * 0.96, 12);
  expect((await descend({ ...bowl, optimizer: { name: "typed", rule: "θ = θ - α k g", k: 5 } })).iterates[1]).toEqual([9, 0]);
  const [first, again, other] = [await descend({ ...bowl, noise: 1, seed: 5 }), await descend({ ...bowl, noise: 1, seed: 5 }), await descend({ ...bowl, noise: 1 })];
  expect(again).toEqual(first);
  expect(other.iterates).not.toEqual(first.iterates);
  expect(await descend({ ...bowl, optimizer: { name: "typed", rule: "v = g; θ = θ - sqr(v)" } })).toMatchObject({ span: [15, 18] });
  for (const [options, cause] of [[{ noise: -1 }, "noise"], [{ seed: 0.5 }, "seed"], [{ schedule: "slow" }, "cosine"], [{ optimizer: { name: "typed" } }, "rule"], [{ optimizer: { name: "lion", eps: 1 } }, "eps"]]) {
    expect((await descend({ ...bowl, ...options })).refusal).toContain(cause);
  }
});
