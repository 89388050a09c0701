import { expect, openHost, test } from "./support.js";

test("a null, a hole or a value of another type rejects, wherever it is among the options", async ({ page }) => {
  await openHost(page);
  const { accepted, tried } = await page.evaluate(async () => {
    const api = await import("./downhill.js");
    const [objective, variables, window] = ["x^2 + y^2", ["x", "y"], [[-1, 1], [-1, 1]]];
    const points = [[0, 0], [1, 1]];
    const model = { x: points, hidden: [1], activation: "tanh", decay: 0.1 };
    const calls = [
      ["inspect", { objective, variables, at: [1, 2] }],
      ["descend", { objective, start: [1, 2], rate: 0.1, steps: 2 }],
      ["stationaryPoints", { objective, window }],
      ["contours", { objective, window, size: [4, 4], levels: [0.5, 1] }],
      ["fateMap", { objective, window, size: [2, 2], rate: 0.1, steps: 2 }],
      ["fitLine", { x: [1, 2], y: [3, 5] }],
      ["fitSvm", { points, labels: [-1, 1], c: 1 }],
      ["fitSvm", { points, labels: [-1, 1], kernel: { name: "polynomial", degree: 2, gamma: 1, offset: 1 }, at: [[2, 3]] }],
      ["fitSvm", { points: [[0, 0, 0], [1, 1, 1]], labels: [-1, 1], kernel: { name: "rbf", gamma: 1 } }],
      ["fitSvm", { points, labels: ["no", "yes"] }],
      ["fitSvm", { points, labels: [false, true] }],
      ["train", { ...model, y: [1, 2], loss: "squared", seed: 1, rate: 0.1, steps: 2, batch: 1 }],
      ["sharpness", { ...model, y: ["no", "yes"], loss: "cross-entropy", weights: [1, 2, 3, 4, 5], count: 2 }],
    ];
    /** Copies of a value, each with one of its numbers, strings or booleans spoilt. */
    const spoilt = (value, isOption) => {
      if (typeof value === "object") {
        const isList = Array.isArray(value);
        const swap = (key, part) => Object.assign(isList ? [...value] : { ...value }, { [key]: part });
        return Object.keys(value).flatMap((key) => spoilt(value[key], !isList).map((part) => swap(key, part)));
      }
      // An option that is null counts as left out.
      return [...(isOption ? [] : [null, undefined]), NaN, {}, [value], typeof value === "string" ? 1 : "1"];
    };
    const outcome = { accepted: [], tried: 0 };
    for (const [name, options] of calls) {
      await api[name](options);
      for (const bad of spoilt(options)) {
        outcome.tried++;
        const error = await api[name](bad).then(() => null, (error) => error);
        if (!(error instanceof Error) || /fault|unreachable/.test(error.message)) outcome.accepted.push(`${name} ${JSON.stringify(bad)}`);
      }
    }
    return outcome;
  });
  expect(tried).toBeGreaterThan(300);
  expect(accepted).toEqual([]);
});
