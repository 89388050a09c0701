// Runs in the page: each public call, whole, beside a peer where it has one.

import { handWritten } from "./loops.js";
import { round, time } from "./timing.js";

const path = "/downhill.js";
/** @type {typeof import("../www/downhill.d.ts")} */
const downhill = await import(path);

/**
 * Two classes, the same on every run.
 * @param {number} count
 * @param {(label: number, normal: () => number, uniform: () => number) => number[]} place
 */
function sample(count, place) {
  let state = count;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const labels = Array.from({ length: count }, (_, index) => (index % 2 ? 1 : -1));
  return { labels, points: labels.map((label) => place(label, normal, uniform)) };
}

/** They overlap, and differ only in their first two features. @param {number} count */
const clouds = (count, features = 2) =>
  sample(count, (label, normal) => Array.from({ length: features }, (_, feature) => normal() + label * ([1, 0.6][feature] ?? 0)));

/** @param {number} count */
const moons = (count) =>
  sample(count, (label, normal, uniform) => {
    const angle = Math.PI * uniform();
    return [Math.cos(angle) - 0.5, Math.sin(angle) - 0.25].map((part) => label * part + 0.25 * normal());
  });

/** @param {number} count */
const chequers = (count) =>
  sample(count, (label, normal, uniform) => {
    const [column, row] = [Math.floor(4 * uniform()), 2 * Math.floor(2 * uniform())];
    return [column, row + ((column + Number(label > 0)) % 2)].map((corner) => corner + uniform() + 0.05 * normal());
  });

/** @type {[number, number][]} */
const window = [[-3, 3], [-3, 3]];

/** @param {string} formula @param {number[]} levels */
function peerContours(formula, levels) {
  const [compiled, scope, values] = [math.compile(formula), new Map(), new Float64Array(512 * 512)];
  for (let row = 0; row < 512; row++) {
    scope.set("y", -3 + (6 * row) / 511);
    for (let column = 0; column < 512; column++) {
      values[512 * row + column] = compiled.evaluate(scope.set("x", -3 + (6 * column) / 511));
    }
  }
  return d3.contours().size([512, 512]).thresholds(levels)(values);
}

export async function races() {
  /** @type {Record<string, string | number>[]} */
  const rows = [];
  /** @type {(work: string, peer: string, times: number[]) => void} */
  const report = (work, peer, [ours, theirs]) => {
    rows.push({ work, peer, "Downhill, ms": round(ours), "peer, ms": round(theirs), ratio: round(theirs / ours) });
  };
  for (const { name, objective, rate, loop } of handWritten) {
    const ours = (/** @type {number} */ run) => downhill.fateMap({ objective: `${objective} + ${run}`, window, size: [384, 384], rate, steps: 100 });
    report(`fate map, ${name}`, "JavaScript loop", await time(21, ours, () => loop(384, rate, 100)));
  }
  for (const formula of ["(x^2 - y)^2 + 0.3*x*y + (y^2 - 2)^2", "sin(2*x)*cos(y) + exp(-(x^2 + y^2)/3)"]) {
    const contours = () => downhill.contours({ objective: formula, window, size: [512, 512], levels: 20 });
    const levels = (await contours()).map(({ level }) => level);
    report(`contours of ${formula}`, "mathjs, d3-contour", await time(9, contours, () => peerContours(formula, levels)));
  }
  const rule = "m = 0.9m + 0.1g; s = 0.999s + 0.001g^2; θ = θ - α(m/(1 - 0.9^t))/(sqrt(s/(1 - 0.999^t)) + 1e-8)";
  /** @type {import("../www/downhill.d.ts").Optimizer[]} */
  const adams = [{ name: "typed", rule }, { name: "adam" }];
  const shared = { objective: "(x^2 - y)^2 + 0.3*x*y + (y^2 - 2)^2", rate: 0.01 };
  const runs = adams.map((optimizer) => () => downhill.descend({ ...shared, start: [1, 2], steps: 100000, optimizer }));
  const maps = adams.map((optimizer) => () => downhill.fateMap({ ...shared, window, size: [384, 384], steps: 100, optimizer }));
  report("typed Adam, 100,000 steps", "built-in Adam", await time(15, ...runs));
  report("typed Adam, fate map", "built-in Adam", await time(15, ...maps));
  const Svm = await libsvm;
  for (const count of [2000, 20000]) {
    const { points, labels } = clouds(count);
    const peer = () => {
      const svm = new Svm({ kernel: "0", type: "0", cost: 1, quiet: true });
      svm.train(points, labels);
      svm.free();
    };
    report(`SVM, ${count} points`, "libsvm-js", await time(5, () => downhill.fitSvm({ points, labels, c: 1 }), peer));
  }
  return rows;
}

/** The Gaussian SVM beside libsvm-js at its default tolerance, and the memory at the limit. */
export async function kernels() {
  const Svm = await libsvm;
  /** @type {[string, ReturnType<typeof sample>, number, number][]} */
  const problems = [
    ["moons", moons(2000), 1, 1],
    ["moons", moons(2000), 2, 100],
    ["chequers", chequers(2000), 2, 10],
    ["clouds", clouds(2000), 0.5, 1],
    ["clouds", clouds(2000), 0.5, 100],
    ["clouds, 10 features", clouds(2000, 10), 0.1, 1],
    ["clouds, 64 features", clouds(2000, 64), 1 / 64, 1],
    ["clouds", clouds(2000), 10, 1],
    ["clouds, 10 features", clouds(2000, 10), 0.1, 100],
  ];
  /** @type {Record<string, string | number>[]} */
  const rows = [];
  for (const [data, { points, labels }, gamma, c] of problems) {
    const ours = () => downhill.fitSvm({ points, labels, c, kernel: { name: "rbf", gamma } });
    const peer = (isKept = false) => {
      const svm = new Svm({ kernel: "2", type: "0", cost: c, gamma, quiet: true });
      svm.train(points, labels);
      const text = isKept ? svm.serializeModel() : "";
      svm.free();
      return text;
    };
    const [[own, theirs], fit] = [await time(9, ours, () => peer()), await ours()];
    if ("separable" in fit) throw new Error("A soft margin always has a fit.");
    const gaps = { gap: round(fit.gap / fit.objective), "peer's gap": round(peerGap(peer(true), points, labels, gamma, c)) };
    const free = fit.multipliers.filter((a) => a > 0 && a < c).length;
    rows.push({ data, gamma, c, free, "Downhill, ms": round(own), "peer, ms": round(theirs), ratio: round(theirs / own), ...gaps });
  }
  for (const features of [2, 64]) {
    const [options, gamma] = [clouds(20000, features), 1 / features];
    const began = performance.now();
    await downhill.fitSvm({ ...options, c: 1, kernel: { name: "rbf", gamma } });
    const [ms, engine] = [round(performance.now() - began), "/engine/downhill.js"];
    const { memory } = await (await import(engine)).default();
    rows.push({ data: `20,000 × ${features}`, gamma, c: 1, "Downhill, ms": ms, MB: round(memory.buffer.byteLength / 1e6) });
  }
  return rows;
}

/**
 * The duality gap of a model in libsvm's text, as a share of its objective.
 * @param {string} model @param {number[][]} points @param {number[]} labels @param {number} gamma @param {number} c
 */
function peerGap(model, points, labels, gamma, c) {
  const [head, body] = model.split("SV\n");
  const [rho, first] = [/rho (\S+)/, /label (\S+)/].map((pattern) => Number(pattern.exec(head)?.[1]));
  const vectors = body.trim().split("\n").map((line) => line.trim().split(" ").map((entry) => Number(entry.split(":").at(-1))));
  const pull = (/** @type {number[]} */ x) =>
    vectors.reduce((sum, row) => sum + row[0] * Math.exp(-gamma * x.reduce((square, part, index) => square + (part - row[index + 1]) ** 2, 0)), 0);
  const half = vectors.reduce((sum, [weight, ...x]) => sum + weight * pull(x), 0) / 2;
  const primal = points.reduce((sum, x, index) => sum + c * Math.max(0, 1 - first * labels[index] * (pull(x) - rho)), half);
  return 1 - vectors.reduce((sum, [weight]) => sum + Math.abs(weight), -half) / primal;
}

export async function calls() {
  const objective = "(x^2 - y)^2 + 0.3*x*y + (y^2 - 2)^2";
  const long = Array.from({ length: 100 }, (_, index) => `(${index / 50}*x + y - ${index % 7})^2`).join(" + ");
  const { points, labels } = clouds(200000);
  const [x, y] = [points.map((point) => point[0]), points.map((point) => point[1])];
  const table = (/** @type {number} */ rows) => `x,y\n${points.slice(0, rows).map((point) => point.map(round)).join("\n")}`;
  const discs = Array.from({ length: 20 }, (_, index) => `(x - cos(${index}))^2 + (y - sin(${index}))^2 <= 4`);
  const [small, large] = [table(100), table(100000)];
  /** @type {Record<string, () => unknown>} */
  const work = {
    "inspect, short formula": () => downhill.inspect({ objective, at: [1, 2] }),
    "inspect, 100 squares": () => downhill.inspect({ objective: long, at: [1, 2] }),
    "descend, 100 steps": () => downhill.descend({ objective, start: [1, 2], rate: 0.01, steps: 100 }),
    "descend, 100,000 steps": () => downhill.descend({ objective, start: [1, 2], rate: 0.01, steps: 100000 }),
    "stationaryPoints, quartic": () => downhill.stationaryPoints({ objective, window }),
    "stationaryPoints, sin 3x cos 2y": () => downhill.stationaryPoints({ objective: "sin(3x) cos(2y)", window }),
    "constrainedMinimum, a half-plane": () => downhill.constrainedMinimum({ objective: "x^2 + y^2", constraints: ["x + y >= 2"], window }),
    "constrainedMinimum, a quartic in 20 discs": () => downhill.constrainedMinimum({ objective, constraints: discs, window }),
    "descend on a diamond, 100 steps": () => downhill.descend({ objective, start: [1, 2], rate: 0.01, steps: 100, constraints: ["|x| + |y| <= 1"] }),
    "descend in 20 discs with noise, 10,000 steps": () =>
      downhill.descend({ objective, start: [1, 2], rate: 0.01, steps: 10000, noise: 1, constraints: discs }),
    "descend on a wave with noise, 10,000 steps": () =>
      downhill.descend({ objective, start: [1, 2], rate: 0.01, steps: 10000, noise: 1, constraints: ["y = sin(3x)"] }),
    "contours, 2,048²": () => downhill.contours({ objective, window, size: [2048, 2048], levels: 20 }),
    "fitLine, 100 points": () => downhill.fitLine({ x: x.slice(0, 100), y: y.slice(0, 100) }),
    "fitLine, 200,000 points": () => downhill.fitLine({ x, y }),
    "fitSvm, 200,000 points": () => downhill.fitSvm({ points, labels, c: 1 }),
    "readTable, 100 rows": () => downhill.readTable(small),
    "readTable, 100,000 rows": () => downhill.readTable(large),
  };
  const rows = [];
  for (const [call, run] of Object.entries(work)) rows.push({ call, ms: round((await time(5, run))[0]) });
  return rows;
}
