// The calls train and sharpness.

import { cases, expect, openHost, test } from "./support.js";

test.beforeEach(({ page }) => openHost(page));

/** The call's result, or else the message of the Error that it rejects with. */
const call = (page, name, options) =>
  page.evaluate(
    async ([name, options]) => (await import("./downhill.js"))[name](options).catch((error) => ({ refusal: error.constructor === Error && error.message })),
    [name, options],
  );

function agree(name, computed, truth, tolerance) {
  expect(computed, name).toHaveLength(truth.length);
  expect(Math.max(...truth.map((entry, index) => Math.abs(entry - computed[index]) / Math.max(1, Math.abs(entry)))), name).toBeLessThan(tolerance);
}

const line = { x: [[1], [2], [3]], y: [3, 5, 7], hidden: [], activation: "linear", loss: "squared" };
const run = { ...line, rate: 0.1, steps: 5 };

test("train and sharpness follow PyTorch", async ({ page }) => {
  for (const { name, model, run, losses, end, largest } of cases("networks")) {
    const result = await call(page, "train", { ...model, ...run });
    agree(name, result.losses, losses, 1e-9);
    agree(name, result.weights, end, 1e-9);
    expect(result.stopped).toBeNull();
    agree(name, (await call(page, "sharpness", { ...model, count: 3 })).eigenvalues, largest, 1e-9);
  }
});

test("runs end on the same bits as in native code", async ({ page }) => {
  for (const { model: name, run, ends } of cases("network-bits")) {
    const model = { ...cases("networks").find((it) => it.name === name).model, weights: null, seed: 1, decay: run.decay };
    const { weights, losses } = await call(page, "train", { ...model, ...run });
    const { eigenvalues } = await call(page, "sharpness", { ...model, weights });
    expect.soft([losses.at(-1), ...eigenvalues], JSON.stringify(run)).toEqual(ends);
  }
});

test("labels of any kind are taken in sorted order", async ({ page }) => {
  const fit = (y) => call(page, "train", { ...run, y, loss: "cross-entropy" });
  const [two, three] = [await fit([1, 0, 1]), await fit([2, 0, 1])];
  expect([two.weights.length, three.weights.length]).toEqual([2, 6]);
  for (const y of [[10, 9, 10], [0, -1, -0], ["yes", "no", "yes"], [true, false, true]]) expect(await fit(y)).toEqual(two);
  for (const y of [[10, -3, 9], ["c", "a", "b"]]) expect(await fit(y)).toEqual(three);
});

test("seeds, batches, decay and counts do as they say", async ({ page }) => {
  const train = (changes) => call(page, "train", { ...run, ...changes });
  expect(await train({ seed: 0, batch: 1e30 })).toEqual(await train({}));
  expect(await train({ seed: 1 })).not.toEqual(await train({}));
  expect(await train({ steps: 0, weights: [2, 1], decay: 2 })).toEqual({ weights: [2, 1], losses: [5], stopped: null });
  const { weights, losses } = await train({ batch: 2 });
  expect(losses).toHaveLength(6);
  expect([losses[0], losses[5]]).toEqual([(await train({})).losses[0], (await train({ weights, steps: 0 })).losses[0]]);
  agree("Newton", (await train({ optimizer: { name: "newton" }, rate: 1, steps: 1 })).weights, [2, 1], 1e-12);
  const spread = Math.sqrt(265) / 6;
  agree("all", (await call(page, "sharpness", { ...line, decay: 1, count: 1e9 })).eigenvalues, [23 / 6 + spread, 23 / 6 - spread], 1e-12);
  const typed = await page.evaluate(
    async (run) => (await import("./downhill.js")).train({ ...run, x: run.x.map((row) => Float32Array.from(row)), y: Int8Array.from(run.y) }),
    run,
  );
  expect(typed).toEqual(await train({}));
  const holed = await page.evaluate(
    async (run) => (await import("./downhill.js")).train({ ...run, y: Object.assign(Array(3), [1]) }).catch((error) => error.message),
    run,
  );
  expect(holed).toContain("y[1] must be a finite number");
});

test("a run that breaks down keeps its finite part and says why", async ({ page }) => {
  for (const [changes, kind, words] of [
    [{ rate: 10, steps: 1000 }, "overflow", "too large"],
    [{ x: [[1], [1], [1]], optimizer: { name: "newton" } }, "singular", "At step 1 the Hessian is singular"],
    [{ optimizer: { name: "typed", rule: "θ = θ - αg sqrt(2 - t)" } }, "undefined", "At step 3 the rule has no value"],
    [{ schedule: "α sqrt(2 - t)" }, "undefined", "At step 3 the schedule has no value"],
  ]) {
    const { weights, losses, stopped } = await call(page, "train", { ...run, ...changes });
    expect(stopped).toEqual({ kind, step: losses.length, message: expect.stringContaining(words) });
    expect([...weights, ...losses].every(Number.isFinite)).toBe(true);
    expect((await call(page, "train", { ...run, ...changes, weights, steps: 0 })).losses).toEqual(losses.slice(-1));
  }
});

test("bad input is refused by its cause", async ({ page }) => {
  const many = Array.from({ length: 21 }, (_, index) => index);
  for (const [changes, words] of [
    [{ x: undefined }, "option x must be"],
    [{ x: [], y: [] }, "one or more rows"],
    [{ x: [1, 2, 3] }, "each an array"],
    [{ x: [[], [], []] }, "1 to 64 features, not 0"],
    [{ x: [Array(65).fill(1)] }, "1 to 64 features, not 65"],
    [{ x: [[1], [2, 2], [3]] }, "x[1] does not fit"],
    [{ x: [[1], [2], [Infinity]] }, "x[2][0] must be a finite number"],
    [{ y: [1, 2] }, "same length, not 3 and 2"],
    [{ y: [1, "a", 2] }, "y[1] must be a finite number"],
    [{ y: [1e200, 0, 0] }, "too large to compute"],
    [{ y: [1, 1, 1], loss: "cross-entropy" }, "two classes or more"],
    [{ y: [1, "1", 2], loss: "cross-entropy" }, "y[1] does not fit"],
    [{ x: many.map((it) => [it]), y: many, loss: "cross-entropy" }, "at most 20 classes"],
    [{ hidden: 8 }, "option hidden must be"],
    [{ hidden: Array(7).fill(1) }, "up to 6 layers"],
    [{ hidden: [65] }, "from 1 to 64, not 65"],
    [{ activation: "gelu" }, "one of tanh, relu, sigmoid, linear"],
    [{ loss: undefined }, "one of squared, cross-entropy"],
    [{ decay: -1 }, "option decay must be"],
    [{ seed: 0.5 }, "option seed must be"],
    [{ weights: [1] }, "A 1-1 network has 2 weights"],
    [{ weights: [1, NaN] }, "weights[1] must be a finite number"],
    [{ layers: [8] }, "Unknown option"],
  ]) {
    expect((await call(page, "train", { ...run, ...changes })).refusal).toContain(words);
    expect((await call(page, "sharpness", { ...line, ...changes })).refusal).toContain(words);
  }
  for (const [name, options, words] of [
    ["train", { ...run, batch: 0 }, "option batch must be"],
    ["train", { ...run, batch: 1.5 }, "option batch must be"],
    ["train", { ...run, steps: 100001 }, "100,000"],
    ["train", { ...run, hidden: [43], optimizer: { name: "newton" } }, "at most 128 weights, and this network has 130"],
    ["sharpness", { ...line, count: 0 }, "option count must be"],
    ["sharpness", { ...line, hidden: [16, 16], count: 201 }, "limit of 200 eigenvalues"],
  ]) {
    expect((await call(page, name, options)).refusal).toContain(words);
  }
});

test("too many rows are refused unread, and the most take little memory", async ({ page }) => {
  const { refusal, losses, megabytes } = await page.evaluate(async (run) => {
    const [{ train }, engine] = [await import("./downhill.js"), await import("./engine/downhill.js")];
    const refusal = await train({ ...run, x: Array(2 ** 32 - 1) }).catch((error) => error.message);
    const y = Array.from({ length: 200000 }, (_, row) => row % 2);
    const { losses } = await train({ ...run, x: y.map((label) => Array(12).fill(label)), y, hidden: [64, 64], rate: 0.001, steps: 5000, batch: 2 });
    return { refusal, losses: losses.length, megabytes: (await engine.default()).memory.buffer.byteLength / 2 ** 20 };
  }, run);
  expect(refusal).toContain("at most 200,000 rows");
  expect(losses).toBe(5001);
  expect(megabytes).toBeLessThan(40);
});
