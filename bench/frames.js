// What the hand feels: the cost of one move, and the frame rate while something is dragged.

/** @typedef {import("@playwright/test").Page} Page */

const MOVES = 60;

/**
 * Frames a second, and main-thread milliseconds a frame, while `move` runs once in each.
 * @param {Page} page
 * @param {import("@playwright/test").JSHandle<(share: number) => unknown>} move
 */
async function measure(page, move) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busy = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  const run = (/** @type {number} */ count) =>
    move.evaluate(async (move, count) => {
      await new Promise(requestAnimationFrame);
      const began = performance.now();
      for (let index = 0; index < count; index++) {
        // A real move comes between frames, and not inside one.
        await new Promise((resume) => setTimeout(resume));
        await move(index / count);
        await new Promise(requestAnimationFrame);
      }
      return (1000 * count) / (performance.now() - began);
    }, count);
  await run(MOVES / 3);
  const before = await busy();
  const rate = await run(MOVES);
  return { rate, cost: (1000 * ((await busy()) - before)) / MOVES };
}

/** @param {import("@playwright/test").Locator} slider */
const sliding = (slider) =>
  slider.evaluateHandle((/** @type {HTMLInputElement} */ input) => (/** @type {number} */ share) => {
    input.value = String(Number(input.min) + (Number(input.max) - Number(input.min)) * (0.05 + 0.85 * share));
    input.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  });

/** Carries a handle round a small circle. @param {import("@playwright/test").Locator} handle */
const circling = (handle) =>
  handle.evaluateHandle((element) => {
    const [{ x, y, width, height }, plot] = [element.getBoundingClientRect(), element.closest(".plot")];
    /** @type {(kind: string, angle: number) => unknown} */
    const send = (kind, angle) => {
      const [clientX, clientY] = [x + width / 2 + 30 * Math.sin(angle), y + height / 2 + 30 * Math.cos(angle) - 30];
      return plot?.dispatchEvent(new PointerEvent(kind, { clientX, clientY, buttons: 1, isPrimary: true, bubbles: true, composed: true }));
    };
    send("pointerdown", 0);
    return (/** @type {number} */ share) => send("pointermove", 4 * Math.PI * share);
  });

/** @param {Page} page */
export async function sliderMove(page) {
  await page.goto("/lab.html#f=(x^2-y)^2+0.3xy+(y^2-2)^2&start=-2,2&rate=0.01&steps=100&window=-3,3,-3,3");
  const ours = await measure(page, await sliding(page.getByRole("slider", { name: "Learning rate" })));
  await page.goto("/bench/peers.html");
  const plotly = await page.evaluateHandle(async () => {
    /** @type {(x: number, y: number) => number} */
    const loss = (x, y) => (x * x - y) ** 2 + 0.3 * x * y + (y * y - 2) ** 2;
    const axis = Array.from({ length: 100 }, (_, index) => -3 + (6 * index) / 99);
    const surface = { type: "contour", x: axis, y: axis, z: axis.map((y) => axis.map((x) => Math.log(loss(x, y) + 2))), showscale: false };
    const lines = [{ mode: "lines+markers", x: [], y: [] }, { mode: "lines", x: [], y: [], xaxis: "x2", yaxis: "y2" }];
    await Plotly.newPlot("plot", [surface, ...lines], { width: 1200, height: 450, xaxis: { domain: [0, 0.65], range: [-3, 3] }, yaxis: { range: [-3, 3] }, xaxis2: { domain: [0.7, 1] }, yaxis2: { anchor: "x2" } });
    return (/** @type {number} */ share) => {
      const [xs, ys, rate] = [[-2], [2], 0.002 + 0.04 * share];
      for (let step = 0; step < 100; step++) {
        const [x, y] = [xs[step], ys[step]];
        xs.push(x - rate * (4 * x * (x * x - y) + 0.3 * y));
        ys.push(y - rate * (0.3 * x - 2 * (x * x - y) + 4 * y * (y * y - 2)));
      }
      return Plotly.restyle("plot", { x: [xs, xs.map((_, step) => step)], y: [ys, xs.map((x, step) => loss(x, ys[step]))] }, [1, 2]);
    };
  });
  const theirs = await measure(page, plotly);
  return [{ "Downhill, ms": ours.cost.toFixed(1), "Plotly, ms": theirs.cost.toFixed(1), share: (ours.cost / theirs.cost).toFixed(2) }];
}

const cloud = Array.from({ length: 2000 }, (_, index) => {
  const label = index % 2 ? 1 : -1;
  return `${(label + 2 * Math.sin(index * 12.9898)).toFixed(3)},${(label + 2 * Math.sin(index * 78.233)).toFixed(3)},${label}`;
});

const rings = Array.from({ length: 300 }, (_, index) => {
  const radius = (index % 2 ? 1 : 2) + 0.7 * Math.sin(index * 12.9898);
  return `${(radius * Math.cos(index)).toFixed(3)},${(radius * Math.sin(index)).toFixed(3)},${index % 2 ? 1 : -1}`;
});

const LAB_SCENES = {
  "3-D surface": "f=(x^2-y)^2+0.3xy+(y^2-2)^2&window=-2,2,-2,2&show=surface",
  "a race of six": "f=(1-x)^2+100(y-x^2)^2&start=-1,2&steps=1000&rate=0.01&optimizer=adam&show=pins&pins=0.001:gd;0.0005:momentum;0.0005:nesterov;0.01:rmsprop;0.3:adagrad",
  "100,000 rows": `data=${Array.from({ length: 100000 }, (_, row) => `${row % 997},${(row % 997) + (row % 101)}`).join(";")}`,
  "2,000 points, soft margin": `points=${cloud.join(";")}&c=1`,
  "300 points, Gaussian kernel": `points=${rings.join(";")}&kernel=rbf&gamma=1&c=10`,
  "a network, with its sharpness": "rows=spirals&layers=16,16&rate=0.2&steps=3000&show=sharpness",
  "a network of 5,000 weights": "rows=spirals&layers=64,64,12&rate=0.2&steps=100000",
};

/** Drags the first slider and the last handle of every figure. @param {Page} page */
export async function dragging(page) {
  await page.goto("/index.html");
  const idle = (await measure(page, await page.evaluateHandle(() => () => {}))).rate;
  /** @type {Record<string, string | number>[]} */
  const rows = [];
  /** @type {(name: string, figure: import("@playwright/test").Locator) => Promise<void>} */
  const drag = async (name, figure) => {
    await figure.evaluate((element) => element.scrollIntoView());
    await figure.locator(".stage canvas.moving[width]").waitFor({ state: "attached" });
    const [slider, handle] = [figure.getByRole("slider").first(), figure.locator(name.includes("3-D") ? "[data-part=surface] canvas" : ".stage .handle").last()];
    /** @type {Record<string, string | number>} */
    const row = { figure: name };
    for (const [control, locator, mover] of /** @type {const} */ ([["slider", slider, sliding], ["handle", handle, circling]])) {
      if (await locator.count()) {
        const { rate, cost } = await measure(page, await mover(locator));
        Object.assign(row, { [`${control}, % of idle`]: Math.round((100 * rate) / idle), [`${control}, ms`]: Number(cost.toFixed(1)) });
      }
    }
    rows.push(row);
  };
  for (const lesson of ["index", "momentum", "sgd", "svm", "constraints", "kernels", "networks"]) {
    await page.goto(`/${lesson}.html`);
    for (const frame of await page.locator("figure").all()) await drag(`${lesson} ${await frame.getAttribute("id")}`, frame.locator("downhill-figure"));
  }
  for (const [name, scene] of Object.entries(LAB_SCENES)) {
    await page.goto("about:blank");
    await page.goto(`/lab.html#${scene}`);
    await drag(`lab: ${name}`, page.locator("downhill-figure"));
  }
  return rows;
}
