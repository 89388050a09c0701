// Runs in the page: whole calls of train, beside ConvNetJS taking the same steps from the same weights.

import { round, time } from "./timing.js";

const path = "/downhill.js";
/** @type {typeof import("../www/downhill.d.ts")} */
const downhill = await import(path);

/** @typedef {Omit<Parameters<typeof downhill.train>[0], "x" | "y" | "weights"> & {x: number[][], y: number[], weights: number[]}} Run */

/** Two spirals with the targets ±1, and noise in any further features. @param {number} rows */
function spirals(rows, features = 2) {
  const y = Array.from({ length: rows }, (_, row) => (row % 2 ? 1 : -1));
  const place = (/** @type {number} */ side, /** @type {number} */ row) => {
    const share = (((row >> 1) * 0.618034) % 1) + 0.01;
    const point = [Math.cos, Math.sin].map((part) => 2 * side * share * part(2.5 * Math.PI * share));
    return Array.from({ length: features }, (_, feature) => point[feature] ?? 0.3 * Math.sin(row * feature * feature));
  };
  return { x: y.map(place), y };
}

/**
 * Its batches take the rows in order, which spares it a shuffle. Gives the last weights.
 * @param {Run} run
 * @param {boolean} isBare Its trainer reads the clock four times a row. This passes it by, but for a batch's last row.
 */
function peerTrain({ x, y, hidden, activation, weights, rate, steps, batch = x.length }, isBare) {
  const net = new convnetjs.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: x[0].length },
    ...hidden.map((units) => ({ type: "fc", num_neurons: units, activation })),
    { type: "regression", num_neurons: 1 },
  ]);
  const parts = net.getParamsAndGrads().map((part) => part.params);
  let place = 0;
  for (const part of parts) part.set(weights.slice(place, (place += part.length)));
  const trainer = new convnetjs.Trainer(net, { method: "sgd", learning_rate: rate, momentum: 0, batch_size: batch });
  const [inputs, targets] = [x.map((row) => new convnetjs.Vol(row)), y.map((target) => [target])];
  for (let seen = 0; seen < steps * batch; seen++) {
    const row = seen % x.length;
    if (isBare && (seen + 1) % batch) {
      net.forward(inputs[row], true);
      net.backward(targets[row]);
      trainer.k++;
    } else trainer.train(inputs[row], targets[row]);
  }
  return parts.flatMap((part) => [...part]);
}

export async function networks() {
  /** @type {[features: number, hidden: number[], activation: "tanh" | "relu", rows: number, steps: number, batch?: number][]} */
  const problems = [
    [2, [8, 8], "tanh", 250, 2000],
    [2, [8, 8], "tanh", 250, 20000, 10],
    [2, [8, 8], "relu", 250, 2000],
    [2, [16, 16], "tanh", 200, 1000],
    [2, [64, 64], "tanh", 250, 100],
    [2, [8, 8, 8, 8, 8, 8], "tanh", 250, 500],
    [64, [64, 64, 64, 64, 64, 64], "relu", 250, 20],
    [2, [8, 8], "tanh", 250, 100000, 10],
    [2, [8, 8], "tanh", 200000, 5],
  ];
  const table = [];
  for (const [features, hidden, activation, rows, steps, batch] of problems) {
    const model = { ...spirals(rows, features), hidden, activation, loss: /** @type {const} */ ("squared"), rate: 0.01 };
    const run = { ...model, steps, batch, weights: (await downhill.train({ ...model, steps: 0 })).weights };
    const ends = [run.weights, run.weights];
    const own = async () => (ends[0] = (await downhill.train(run)).weights);
    const [ours, theirs, bare] = await time(5, own, () => peerTrain(run, false), () => (ends[1] = peerTrain(run, true)));
    const apart = Math.max(...ends[0].map((weight, index) => Math.abs(weight - ends[1][index])));
    table.push({
      network: `${[features, ...hidden, 1].join("-")} ${activation}`,
      rows,
      batch: batch ?? "full",
      steps,
      "Downhill, ms": round(ours),
      "peer, ms": round(theirs),
      ratio: round(theirs / ours),
      "to the bare peer": round(bare / ours),
      "weights differ by": batch ? "" : apart.toExponential(0),
    });
  }
  return table;
}

/** Calls with no peer, and the module's memory after each. It never shrinks, so the largest come last. */
export async function networkLimits() {
  const enginePath = "/engine/downhill.js";
  const model = /** @type {const} */ ({ activation: "tanh", loss: "squared" });
  const [small, wide, long] = [{ ...spirals(200), hidden: [16, 16] }, { ...spirals(250, 12), hidden: [64, 64] }, spirals(200000, 64)];
  /** @type {[string, number, () => unknown][]} */
  const calls = [
    ["sharpness of 2-16-16-1, 200 rows", 21, () => downhill.sharpness({ ...model, ...small })],
    ["its 10 largest", 9, () => downhill.sharpness({ ...model, ...small, count: 10 })],
    ["100 Newton steps of 2-8-8-1", 3, () => downhill.train({ ...model, ...small, hidden: [8, 8], decay: 0.01, rate: 0.1, steps: 100, optimizer: { name: "newton" } })],
    ["100,000 Adam steps of 12-64-64-1, batches of 10", 1, () => downhill.train({ ...model, ...wide, rate: 0.001, steps: 100000, batch: 10, optimizer: { name: "adam" } })],
    ["10 steps of 64-8-8-1, 200,000 rows", 1, () => downhill.train({ ...model, ...long, hidden: [8, 8], rate: 0.01, steps: 10 })],
    ["its sharpness", 1, () => downhill.sharpness({ ...model, ...long, hidden: [8, 8] })],
  ];
  const table = [];
  for (const [call, runs, work] of calls) {
    const [[taken], { memory }] = [await time(runs, work), await (await import(enginePath)).default()];
    table.push({ call, ms: round(taken), "module, MB": round(memory.buffer.byteLength / 2 ** 20) });
  }
  return table;
}
