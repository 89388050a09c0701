// Single things done in the lab, each timed from the event to the end of the frame that shows it.

/** @param {number} count @param {(row: number) => string} write */
const rows = (count, write) => Array.from({ length: count }, (_, row) => write(row)).join(";");
const line = (/** @type {number} */ count) => `data=${rows(count, (row) => `${row % 997},${(row % 997) + (row % 101)}`)}`;
const classes = (/** @type {number} */ count) =>
  `c=1&show=slack&points=${rows(count, (row) => `${((row % 2) + Math.sin(row * 12.9898)).toFixed(3)},${Math.sin(row * 78.233).toFixed(3)},${row % 2 ? 1 : -1}`)}`;

const QUARTIC = "f=(x^2-y)^2+0.3xy+(y^2-2)^2&start=-2,2&window=-3,3,-3,3";
const squares = Array.from({ length: 100 }, (_, index) => `(${index / 50}x+y-${index % 7})^4`).join("+");

/** @type {[name: string, scene: string, control: string, value?: string][]} A `#` in the value is the run's number. */
const ACTIONS = [
  ["type a formula", QUARTIC, ".objective", "(x^2-y)^2+0.#xy+(y^2-2)^2"],
  ["type a sum of 100 terms", QUARTIC, ".objective", `${squares}+#`],
  ["type a formula, with its fate map", `${QUARTIC}&show=basins`, ".objective", "cos(2x)+cos(3y)+0.#x^2"],
  ["type a formula, with its surface", `${QUARTIC}&show=surface`, ".objective", "cos(2x)+cos(3y)+0.#x^2"],
  ["zoom", QUARTIC, "[data-do=zoom-in]"],
  ["zoom, with stationary points", "f=sin(3x)cos(2y)&window=-3,3,-3,3&show=stationary", "[data-do=zoom-in]"],
  ["set the rate, 100,000 steps", `${QUARTIC}&steps=100000`, "input[data-do=rate]", "0.01#"],
  ["set the rate, Adam", `${QUARTIC}&optimizer=adam`, "input[data-do=rate]", "0.1#"],
  ["set the rate, 100 rows", line(100), "input[data-do=rate]", "0.000001#"],
  ["set the rate, 100,000 rows", line(100000), "input[data-do=rate]", "0.000001#"],
  ["set C, 200 points", classes(200), "[data-do=slide-c]", "0.#"],
  ["set C, 50,000 points", classes(50000), "[data-do=slide-c]", "0.#"],
];

/** @param {import("@playwright/test").Page} page */
export async function actions(page) {
  const results = [];
  for (const [action, scene, selector, value] of ACTIONS) {
    await page.goto("about:blank");
    await page.goto(`/lab.html#${scene}`);
    await page.locator("canvas").first().waitFor();
    const times = await page.locator(selector).evaluate(async (/** @type {HTMLInputElement} */ control, value) => {
      const times = [];
      for (let run = 1; run <= 7; run++) {
        await new Promise((resume) => setTimeout(resume, 300));
        const began = performance.now();
        if (value) control.value = value.replace("#", String(run));
        for (const kind of value ? ["input", "change"] : ["click"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
        await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
        times.push(performance.now() - began);
      }
      return times.sort((a, b) => a - b);
    }, value);
    results.push({ action, ms: Math.round(times[3]) });
  }
  return results;
}
