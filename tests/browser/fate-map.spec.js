import { expect, test } from "@playwright/test";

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
