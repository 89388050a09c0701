// The wheel, in a real JupyterLab.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Notebook, startJupyter } from "./jupyter.js";
import { expect, test as guarded } from "./support.js";

const test = guarded.extend({
  // eslint-disable-next-line no-empty-pattern
  jupyter: [async ({}, use) => {
    const jupyter = await startJupyter();
    await use(jupyter);
    await jupyter.stop();
  }, { scope: "worker", timeout: 120_000 }],
  baseURL: ({ jupyter }, use) => use(jupyter.origin),
  /** Opens a notebook of these cells, and runs them all. */
  run: ({ page, jupyter }, use) =>
    use(async (...cells) => {
      const notebook = await new Notebook(page).open(jupyter, cells);
      await notebook.runAll();
      return notebook;
    }),
});

test.describe.configure({ mode: "default", timeout: 120_000 });
test.use({ viewport: { width: 1300, height: 1900 } });

const IMPORTS = `import json, numpy as np, pandas as pd, ipywidgets
from downhill_widget import Figure, NotReadyError, RefusedError
def failure(action):
    try: action()
    except Exception as error: return f"{type(error).__name__}: {error}"
async def refusal(figure):
    try: await figure.ready()
    except RefusedError as error: return str(error)
`;
const BOWL = `${IMPORTS}figure = Figure(f="x^2 + 4y^2", rate=0.2, start=np.array([3, 1]), steps=5)\nfigure`;

/** Descent on x² + 4y² multiplies x by 1 − 2α and y by 1 − 8α. */
const bowl = (rate, [x, y] = [3, 1]) =>
  [0, 1, 2, 3, 4, 5].map((step) => [x * (1 - 2 * rate) ** step, y * (1 - 8 * rate) ** step].map((value) => expect.closeTo(value, 10)));

const valueOf = async (notebook, expression) => JSON.parse(await notebook.python(`print(json.dumps(${expression}))`));
const iteratesOf = async (notebook, name = "figure") => JSON.parse(await notebook.python(`await ${name}.ready()\nprint(${name}.iterates.tolist())`));

test("the installed package passes its own tests", ({ jupyter }) => {
  const options = { cwd: jupyter.folder, encoding: "utf8", env: { ...process.env, PYTHONDONTWRITEBYTECODE: "1" } };
  const args = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "--import-mode=importlib", resolve("notebook/tests")];
  expect(execFileSync(jupyter.python, args, options)).toContain(" passed");
});

test("the manual's examples pass their own assertions under Run All", async ({ run }) => {
  const examples = [...readFileSync("docs/reference/notebooks.md", "utf8").matchAll(/```python\n(.*?)```/gs)].map((match) => match[1]);
  expect(examples.length).toBeGreaterThan(2);
  // An error would stop Run All before this cell.
  const notebook = await run(...examples, "has_ended = True");
  expect(await notebook.python("print(has_ended)")).toBe("True");
});

test("keys go both ways, two displays agree, and the iterates are never stale", async ({ run, page }) => {
  const notebook = await run(BOWL, "figure");
  const [first, second] = [await notebook.figure(0), await notebook.figure(1)];
  expect(await iteratesOf(notebook)).toEqual(bowl(0.2));

  const watch = "heard = []\nfigure.observe(lambda change: heard.append(change.new), 'rate')\nruns = []\nfigure.observe(runs.append, 'iterates')";
  const link = "slider = ipywidgets.FloatSlider(0.2, max=1)\nipywidgets.link((slider, 'value'), (figure, 'rate'))";
  expect(await notebook.python(`${watch}\n${link}\nslider.value = 0.1\nprint(failure(lambda: figure.iterates))`)).toContain("NotReadyError");
  for (const figure of [first, second]) await expect(figure.rate).toHaveValue("0.1");
  expect(await iteratesOf(notebook)).toEqual(bowl(0.1));

  await first.slideTo(0.15);
  await page.mouse.up();
  await expect(second.rate).toHaveValue("0.15");
  expect(await valueOf(notebook, "[heard, slider.value]")).toEqual([[0.1, 0.15], 0.15]);
  expect(await iteratesOf(notebook)).toEqual(bowl(0.15));
  expect(await valueOf(notebook, "[run.new.tolist() for run in runs]")).toEqual([bowl(0.1), bowl(0.15)]);

  await second.drag(second.start, -40, 30);
  const start = await second.numbers("start");
  expect(start).not.toEqual([3, 1]);
  expect(await valueOf(notebook, "figure.start")).toEqual(start);
  expect(await iteratesOf(notebook)).toEqual(bowl(0.15, start));

  // The first display's attribute still says 0.1.
  await notebook.python("for rate in [*np.linspace(0.01, 0.2, 200), 0.1]: figure.rate = rate");
  for (const figure of [first, second]) await expect(figure.rate).toHaveValue("0.1");
  expect(await iteratesOf(notebook)).toEqual(bowl(0.1, start));

  await notebook.python("figure.update(f='(w-3)^2', start=0, rate=0.25, steps=2)");
  expect(await iteratesOf(notebook)).toEqual([[0], [1.5], [2.25]]);
  expect(await valueOf(notebook, "figure.losses.tolist()")).toEqual([9, 2.25, 0.5625]);
  await expect(first.alert).toHaveCount(0);
});

test("keystrokes in a figure reach it, and are not the notebook's shortcuts", async ({ run, page }) => {
  const notebook = await run(BOWL);
  const figure = await notebook.figure();
  const shortcuts = async () => {
    for (const key of ["a", "b", "d", "d", "x", "m", "1", "j", "k"]) await page.keyboard.press(key);
  };

  await figure.rate.click();
  await page.keyboard.press("Control+a");
  await shortcuts();
  await expect(figure.rate).toHaveValue("abddxm1jk");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("0.125\n");
  expect(await valueOf(notebook, "figure.rate")).toBe(0.125);

  for (const [control, key] of [[figure.slider, "rate"], [figure.start, "start"], [figure.plot, "start"]]) {
    const before = await figure.numbers(key);
    await control.focus();
    await shortcuts();
    await page.keyboard.press("ArrowUp");
    await expect(control).toBeFocused();
    const after = await figure.numbers(key);
    expect(after.at(-1)).toBeGreaterThan(before.at(-1));
    expect([await valueOf(notebook, `figure.${key}`)].flat()).toEqual(after);
  }
  await expect(notebook.cells).toHaveCount(2);
  await expect(page.locator(".jp-Notebook .jp-CodeCell")).toHaveCount(2);

  await figure.rate.focus();
  await page.keyboard.press("Control+s");
  await expect.poll(() => readFileSync(notebook.file, "utf8")).toContain("widget-view");
  expect(readFileSync(notebook.file).length).toBeLessThan(10_000);

  await notebook.cells.first().locator(".jp-InputPrompt").click();
  await page.keyboard.press("b");
  await expect(notebook.cells).toHaveCount(3);
});

test("a refused value is an error in Python and a message in the figure, until it is mended", async ({ run }) => {
  const notebook = await run(BOWL);
  const figure = await notebook.figure();
  expect(await notebook.python("figure.rate = -1\nprint(await refusal(figure))")).toContain("“rate”");
  await expect(figure.alert).toContainText("“rate”");
  expect(await valueOf(notebook, "[figure.rate, failure(lambda: figure.iterates)]")).toEqual([...(await figure.numbers("rate")), expect.stringContaining("RefusedError")]);
  expect(await notebook.python("figure.update(rate=0.1, f='x^2 + <b>')\nprint(await refusal(figure))")).toContain("x^2 + <b>");
  await expect(figure.alert).toContainText("x^2 + <b>");
  await notebook.python("figure.f = 'x^2 + 4y^2'");
  expect(await iteratesOf(notebook)).toEqual(bowl(0.1));
  await expect(figure.alert).toHaveCount(0);
});

test("frames open as a fit, a classifier and a network, and their names stay text", async ({ run, page }) => {
  let bundles = 0;
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (bundles += payload.length > 1e6)));
  const name = "<img src=x> a&b=c%20+|d";
  const notebook = await run(
    `${IMPORTS}fit = Figure(data=pd.DataFrame({"${name}": [1, 2, 3], "y": [3, 5, None]}), start=(0, 0), rate=0.1, steps=1)\nfit`,
    `svm = Figure(points=pd.DataFrame({"u": [0, 2], "v": [0, 2], "pet": ["cat", "dog"]}))\nsvm`,
    `network = Figure(rows=np.array([[1, 2.5], [2, 4.5]]), layers=[], init="equal", steps=50)`,
  );
  const fit = await notebook.figure(0);
  // The slopes at 0 are the means of −xy and −y.
  expect(await iteratesOf(notebook, "fit")).toEqual([[0, 0], [expect.closeTo(0.65, 12), expect.closeTo(0.4, 12)]]);
  await expect(notebook.output(1)).toContainText("left out 1 of 3 rows");
  expect(await valueOf(notebook, "fit.names")).toBe(`${name.replace("|", "¦")}|y`);
  await expect(fit.root.locator("img")).toHaveCount(0);

  // Two points a distance d apart have multipliers of 2/d².
  await notebook.python("await svm.ready()\nawait network.ready()");
  expect(await valueOf(notebook, "[svm.table[name].tolist() for name in ['label', 'multiplier']]")).toEqual([[-1, 1], [expect.closeTo(0.25), expect.closeTo(0.25)]]);
  await expect((await notebook.figure(1)).root).toContainText("dog");
  expect(await valueOf(notebook, "failure(lambda: svm.iterates)")).toContain("figure.table");
  // It was never displayed. With both weights at ½ its errors are 1.5 and 3.
  expect(await valueOf(notebook, "[network.losses[0], len(network.losses)]")).toEqual([(1.5 ** 2 + 3 ** 2) / 4, 51]);
  expect(bundles).toBe(1);
});

test("a table too large for one of Jupyter's messages goes there and back", async ({ run }) => {
  const notebook = await run(`${IMPORTS}cloud = np.random.default_rng(0).uniform(1, 2, (150_000, 2))
signs = np.resize([1, -1], len(cloud))
figure = Figure(points=np.column_stack([cloud * signs[:, None], signs]))
await figure.ready()`);
  expect(await valueOf(notebook, "np.array_equal(figure.table['x2'], cloud[:, 1] * signs)")).toBe(true);
});

test("a figure follows the dark theme, and is still in step after a reload", async ({ run, page }) => {
  const notebook = await run(BOWL);
  let figure = await notebook.figure();
  await figure.enter(figure.rate, 0.05);
  await expect(figure.root.locator("[data-light]")).toHaveCount(1);
  await notebook.choose("Settings", "Theme", "JupyterLab Dark");
  await expect(figure.root.locator("[data-light]")).toHaveCount(0);

  await figure.rate.press("Control+s");
  await expect.poll(() => readFileSync(notebook.file, "utf8")).toContain("widget-view");
  await page.reload();
  figure = await notebook.figure();
  await expect(figure.rate).toHaveValue("0.05");
  await figure.enter(figure.rate, 0.1);
  expect(await iteratesOf(notebook)).toEqual(bowl(0.1));
});
