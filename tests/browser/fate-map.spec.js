import { expect, test } from "@playwright/test";
import { fateFaults } from "./fate-legend.js";
import { openLab, openLesson } from "./support.js";

const RULES = ["gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "newton"];
const MAP = {
  objective: "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
  window: [[-5, 5], [-4, 4.5]],
  size: [203, 101],
  rate: 0.02,
  steps: 30,
};

/** A page with nothing on it, on the site's origin or on the same server under another name. */
async function openBlank(page, baseURL, host = "127.0.0.1") {
  await page.goto(new URL("icon.svg", baseURL.replace("127.0.0.1", host)).href);
  await page.evaluate(async (address) => {
    globalThis.answers = 0;
    globalThis.Worker = class extends Worker {
      constructor(script) {
        super(script);
        this.addEventListener("message", ({ data }) => (globalThis.answers += data instanceof Float64Array));
      }
    };
    globalThis.downhill = await import(address);
  }, `${baseURL}downhill.js`);
}

/** The largest relative gap between `ends` and `descend`, over a sample of the cells. */
function largestGap(page, options) {
  return page.evaluate(async ({ window, size, ...method }) => {
    const { fateMap, descend } = globalThis.downhill;
    const { ends } = await fateMap({ window, size, ...method });
    if (ends.length !== 2 * size[0] * size[1]) return Infinity;
    let largest = 0;
    for (let cell = size[0] * size[1] - 1; cell >= 0; cell -= 431) {
      const place = [cell % size[0], Math.floor(cell / size[0])];
      const start = window.map(([low, high], axis) => low + (high - low) * ((place[axis] + 0.5) / size[axis]));
      const run = await descend({ ...method, start }).catch(() => ({ iterates: [] }));
      (run.iterates[method.steps] ?? [NaN, NaN]).forEach((expected, axis) => {
        const found = ends[2 * cell + axis];
        if (!Object.is(found, expected)) largest = Math.max(largest, Math.abs(found - expected) / (1 + Math.abs(expected)));
      });
    }
    return largest;
  }, options);
}

async function expectWorkersToHelp(page) {
  await expect(async () => {
    expect(await largestGap(page, MAP)).toBe(0);
    expect(await page.evaluate(() => globalThis.answers)).toBeGreaterThan(0);
  }).toPass();
}

for (const name of RULES) {
  test(`ends agree with descend under ${name}`, async ({ page, baseURL }) => {
    await openBlank(page, baseURL);
    expect(await largestGap(page, { ...MAP, optimizer: { name } })).toBe(0);
    const objective = "sin(x) cos(y) + exp(x/3) + x^2 + y^2 - ln(y + 3) + abs(x - 9)";
    expect(await largestGap(page, { ...MAP, objective, steps: 8, optimizer: { name } })).toBeLessThan(1e-9);
  });
}

test("every imported function agrees with descend", async ({ page, baseURL }) => {
  await openBlank(page, baseURL);
  const names = "cbrt expm1 log log1p tan asin acos atan sinh cosh tanh asinh atanh softplus".split(" ");
  const objective = `x^y + y acosh(1 + x) + sin(1e7 x)/1e7 + ${names.map((name) => `y ${name}(x)`).join(" + ")}`;
  const window = [[0.2, 0.8], [0.2, 0.8]];
  expect(await largestGap(page, { ...MAP, objective, window, rate: 0.01, steps: 1 })).toBeLessThan(1e-12);
});

test("runs that overflow only on the way are finished by the tape", async ({ page, baseURL }) => {
  await openBlank(page, baseURL);
  const window = [[-900, 900], [-900, 900]];
  expect(await largestGap(page, { ...MAP, objective: "ln(exp(x) + exp(y))", window, steps: 3 })).toBeLessThan(1e-12);
});

test("settings change the rule", async ({ page, baseURL }) => {
  await openBlank(page, baseURL);
  const ends = await page.evaluate(async () => {
    const map = { objective: "x + y", window: [[-1, 1], [-1, 1]], size: [1, 1], rate: 1, steps: 2 };
    const end = async (momentum) => (await globalThis.downhill.fateMap({ ...map, optimizer: { name: "momentum", momentum } })).ends[0];
    return [await end(0.5), await end(0.25), await end(undefined)];
  });
  expect(ends).toEqual([-2.5, -2.25, -2.9]);
});

test("workers take tiles", async ({ page, baseURL }) => {
  await openBlank(page, baseURL);
  await expectWorkersToHelp(page);
});

test("workers take tiles when the module comes from another origin", async ({ page, baseURL }) => {
  await page.route(`${baseURL}**`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "access-control-allow-origin": "*" } });
  });
  await openBlank(page, baseURL, "localhost");
  await expectWorkersToHelp(page);
});

const BROKEN_WORKERS = {
  "fails to load": (route) => route.fulfill({ status: 404 }),
  "never answers": (route) => route.fulfill({ contentType: "text/javascript", body: "postMessage('ready')" }),
  throws: (route) =>
    route.fulfill({ contentType: "text/javascript", body: "onmessage = () => { throw 0; }; postMessage('ready')" }),
};

for (const [fault, serve] of Object.entries(BROKEN_WORKERS)) {
  test(`a worker that ${fault} costs only speed`, async ({ page, context, baseURL }) => {
    await context.route("**/worker.js", serve);
    await openBlank(page, baseURL);
    for (let call = 0; call < 3; call++) expect(await largestGap(page, MAP)).toBe(0);
    expect(await page.evaluate(() => globalThis.answers)).toBe(0);
  });
}

test("bad input is refused by name, and the next call works", async ({ page, baseURL }) => {
  await openBlank(page, baseURL);
  const refusals = [
    [{ size: [4097, 1] }, /size.*4,096/],
    [{ steps: 100_001 }, /100,000/],
    [{ size: [4096, 4096], steps: 100_000 }, /limit of 500 billion/],
    [{ rate: 0 }, /rate/],
    [{ objective: "x^2", window: [[0, 1]] }, /two variables/],
    [{ colour: 1 }, /colour/],
    [{ optimizer: "adam" }, /optimizer must be an object/],
    [{ optimizer: { name: "sgd" } }, /sgd/],
    [{ optimizer: { name: "adam", momentum: 0.5 } }, /momentum.*beta1/],
    [{ optimizer: { name: "adam", beta1: 1 } }, /beta1.*below 1/],
  ];
  for (const [change, message] of refusals) {
    await expect(page.evaluate((map) => globalThis.downhill.fateMap(map), { ...MAP, ...change })).rejects.toThrow(message);
  }
  expect(await largestGap(page, MAP)).toBe(0);
});

const HIMMELBLAU = "f=(x^2+y-11)^2+(x+y^2-7)^2&window=-5,5,-5,5";
const CAMEL = "f=(4-2.1x^2+x^4/3)x^2+x y+(4y^2-4)y^2&window=-2.1,2.1,-1.2,1.2";

/** Scenes, each with what its legend must say. */
const LEGENDS = [
  [`${HIMMELBLAU.replace("-5,5,-5,5", "-8,8,-6,6")}&rate=0.013`, /^A, at.*B, at.*C, at \(3, 2\).*D, at.*Diverges/],
  [`${HIMMELBLAU}&rate=1&optimizer=newton`, /C, at \(3, 2\).*I, at [^%]*%$/],
  [`${HIMMELBLAU}&rate=0.1&optimizer=adam`, /^A, near.*B, near.*C, near \(3, 2\).*D, near[^%]*%(Not settled[^%]*g[01]\.\d%)?$/],
  [`${CAMEL}&rate=0.02&optimizer=momentum`, /F, at \(1\.704, −0\.7961\)/],
  ["f=20+x^2+y^2-10cos(2pi x)-10cos(2pi y)&window=-3,3,-3,3&rate=0.002", /E, at \(0, 0\).*unmarked/],
  ["f=(x+y-2)^2&rate=1&optimizer=newton", /^Undefined[^%]*100%$/],
  ["f=x-ln(x)+y^2&window=-1,4,-2,2&rate=0.3", /^A, at \(1, 0\).*Undefined/],
];

const finishedLegend = async (figure) => {
  const legend = figure.root.locator("ul.fates:not([aria-busy])");
  await expect(legend).toBeVisible({ timeout: 60_000 });
  return legend.evaluate((list) => ({ text: list.textContent, markup: list.innerHTML }));
};

for (const [index, [scene, words]] of LEGENDS.entries()) {
  test(`a colour names one ending, and a reload changes nothing: ${scene}`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme: index % 2 ? "dark" : "light" });
    // It comes to the scene's rate by way of another.
    const figure = await openLab(page, `${scene.replace(/rate=[^&]*/, "rate=0.031")}&show=basins`);
    await figure.enter(figure.rate, scene.match(/rate=([^&]*)/)[1]);
    await expect(page).not.toHaveURL(/rate=0\.031/);
    const [legend, picture] = [await finishedLegend(figure), await figure.picture("shade")];
    expect(legend.text).toMatch(words);
    expect(await figure.root.evaluate(fateFaults)).toEqual([]);
    await page.reload();
    await figure.reach();
    expect(await finishedLegend(figure)).toEqual(legend);
    expect((await figure.picture("shade")) === picture).toBe(true);
  });
}

test("the strip of fates has such a legend too", async ({ page }) => {
  const figure = await openLab(page, "f=cos(w)&rate=0.5&window=-40,40&show=fates");
  expect((await finishedLegend(figure)).text).toMatch(/^A, at.*I, at.*unmarked/);
  expect(await figure.root.evaluate(fateFaults)).toEqual([]);
});

test("a minimum keeps its letter through the lesson's examples", async ({ page }) => {
  test.slow();
  const figure = await openLesson(page, "fates");
  const places = async () => (await finishedLegend(figure)).text.match(/[A-I], at \(.*?\)/g);
  const all = await places();
  expect(all).toHaveLength(4);
  for (const rate of ["0.022", "0.013"]) {
    await page.locator(`button[data-scene*="rate=${rate}"]`).first().click();
    await expect(figure.rate).toHaveValue(rate);
    expect(all).toEqual(expect.arrayContaining(await places()));
  }
});

test("the check of a legend can fail", async ({ page }) => {
  const figure = await openLab(page, `${HIMMELBLAU}&rate=0.004&show=basins`);
  await finishedLegend(figure);
  await figure.root.locator(".fates i").first().evaluate((swatch) => (swatch.className = "fate-b"));
  expect(await figure.root.evaluate(fateFaults)).toContain("Two rows have one colour");
  await figure.root.locator(".fates li").first().evaluate((row) => row.remove());
  expect((await figure.root.evaluate(fateFaults)).join()).toMatch(/add up to.*of the map/);
});
