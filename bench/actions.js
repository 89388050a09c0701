// Single things done in the lab. Each is timed from the event to the end of the frame that shows it,
// and then watched for the longest wait between two frames while its work goes on.

/** @param {number} count @param {(row: number) => string} write */
const rows = (count, write) => Array.from({ length: count }, (_, row) => write(row)).join(";");
const jitter = (/** @type {number} */ seed) => Math.sin(seed * 12.9898) * Math.cos(seed * 78.233);
const line = (/** @type {number} */ count) => `data=${rows(count, (row) => `${row % 997},${(row % 997) + (row % 101)}`)}`;
const classes = (/** @type {number} */ count) =>
  `c=1&show=slack&points=${rows(count, (row) => `${((row % 2) + Math.sin(row * 12.9898)).toFixed(3)},${Math.sin(row * 78.233).toFixed(3)},${row % 2 ? 1 : -1}`)}`;
const growth = `data=${rows(1000, (row) => `${row / 500},${(Math.exp(row / 700) + jitter(row) / 5).toFixed(3)}`)}&model=a*e^(b*x)`;
const outcomes = `data=${rows(200000, (row) => `${((row % 2) + 2 * jitter(row)).toFixed(4)},${row % 2}`)}&model=logistic`;
const wide = `rows=${rows(20000, (row) => [...Array.from({ length: 64 }, (_, column) => jitter(64 * row + column).toFixed(1)), row % 3].join())}`;

const VIEW = "start=-2,2&window=-3,3,-3,3";
const QUARTIC = `f=(x^2-y)^2+0.3xy+(y^2-2)^2&${VIEW}`;
const squares = Array.from({ length: 100 }, (_, index) => `(${index / 50}x+y-${index % 7})^4`).join("+");
const waves = (/** @type {number} */ count) => Array.from({ length: count }, (_, index) => `sin(${(1 + index / count).toFixed(3)}x+${index % 5}y)/${index + 2}`).join("+");
const discs = rows(20, (index) => `(x-cos(${index}))^2+(y-sin(${index}))^2<=4`);
const RACE = "show=pins&pins=0.001:gd;0.0005:momentum;0.0005:nesterov;0.01:rmsprop;0.3:adagrad&optimizer=adam";
const [RATE, ZOOM] = ["input[data-do=rate]", "[data-do=zoom-in]"];

/** @type {[name: string, scene: string, control: string, value?: string][]} A `#` in the value is the run's number. */
const ACTIONS = [
  ["type a formula", QUARTIC, ".objective", "(x^2-y)^2+0.#xy+(y^2-2)^2"],
  ["type a sum of 100 terms", QUARTIC, ".objective", `${squares}+#`],
  ["type a sum of 400 sines", QUARTIC, ".objective", `${waves(400)}+#`],
  ["type a formula, with its fate map", `${QUARTIC}&show=basins`, ".objective", "cos(2x)+cos(3y)+0.#x^2"],
  ["type a formula, with its surface", `${QUARTIC}&show=surface`, ".objective", "cos(2x)+cos(3y)+0.#x^2"],
  ["type 40 sines, with five instruments", `${QUARTIC}&show=basins,surface,stationary,rates,field`, ".objective", `${waves(40)}+0.#x^2`],
  ["type a formula, in 20 discs", `${QUARTIC}&constraints=${discs}`, ".objective", "(x^2-y)^2+0.#xy+(y^2-2)^2"],
  ["zoom", QUARTIC, ZOOM],
  ["zoom, with stationary points", "f=sin(3x)cos(2y)&window=-3,3,-3,3&show=stationary", ZOOM],
  ["zoom a typed model, 1,000 rows", growth, `.stage ${ZOOM}, .head ${ZOOM}`],
  ["set the rate, a typed model", growth, RATE, "0.0#"],
  ["set the rate, 100,000 steps", `${QUARTIC}&steps=100000`, RATE, "0.01#"],
  ["set the rate, 100,000 backtracking steps", `f=${waves(40)}&${VIEW}&steps=100000&schedule=backtracking`, RATE, "1.#"],
  ["set the rate, a race of 100,000 steps", `${QUARTIC}&steps=100000&${RACE}`, RATE, "0.01#"],
  ["set the rate, a cloud of 10,000 steps", `${QUARTIC}&steps=10000&noise=1&show=cloud`, RATE, "0.01#"],
  ["set the rate, Adam", `${QUARTIC}&optimizer=adam`, RATE, "0.1#"],
  ["set the rate, 100 rows", line(100), RATE, "0.000001#"],
  ["set the rate, 200,000 rows", line(200000), RATE, "0.000001#"],
  ["set the rate, logistic on 200,000 rows", outcomes, RATE, "0.#"],
  ["set the batch, 200,000 rows", `${line(200000)}&steps=10000&scale=standardised`, "input[data-do=batch]", "10#"],
  ["set C, 200 points", classes(200), "[data-do=slide-c]", "0.#"],
  ["set C, 200,000 points", classes(200000), "[data-do=slide-c]", "0.#"],
  ["set γ, 20,000 points", `${classes(20000)}&kernel=rbf`, "input[data-do=gamma]", "1.#"],
  ["set the rate, a small network", "rows=spirals&layers=16,16&steps=3000&show=sharpness,between-runs,weight-plane", RATE, "0.1#"],
  ["set the rate, six layers of 64", "rows=spirals&layers=64,64,64,64,64,64&steps=1000", RATE, "0.1#"],
  ["set the rate, a network on 20,000 × 64", `${wide}&layers=64,64`, RATE, "0.1#"],
];

/** `ONLY` picks actions by a pattern. @param {import("@playwright/test").Page} page */
export async function actions(page) {
  const results = [];
  for (const [action, scene, selector, value] of ACTIONS.filter(([name]) => name.match(process.env.ONLY ?? ""))) {
    await page.goto("about:blank");
    await page.goto("/lab.html");
    await page.getByLabel("Open a scene or a table").setInputFiles({ name: "scene.downhill", mimeType: "text/plain", buffer: Buffer.from(`v=1&${scene}&top=4&rate=0.01`) });
    await page.waitForTimeout(1000);
    const [ms, stall] = await page.locator(selector).first().evaluate(async (/** @type {HTMLInputElement} */ control, value) => {
      const nextFrame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
      const runs = /** @type {number[][]} */ ([]);
      for (let run = 1; run <= 5; run++) {
        const times = [performance.now()];
        if (value) control.value = value.replace("#", String(run));
        for (const kind of value ? ["input", "change"] : ["click"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
        do times.push(await nextFrame().then(() => performance.now()));
        while (times.length < 30 || (times.length < 200 && /** @type {ShadowRoot} */ (control.getRootNode()).querySelector("[aria-busy], progress")));
        const waits = times.slice(1).map((time, index) => time - times[index]);
        runs.push([waits[0], Math.max(...waits)]);
      }
      return [0, 1].map((part) => runs.map((run) => run[part]).sort((a, b) => a - b)[2]);
    }, value);
    results.push({ action, ms: Math.round(ms), "longest stall, frames": Math.round((60 * stall) / 1000) });
  }
  return results;
}
