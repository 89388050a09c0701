import { readFileSync } from "node:fs";
import { Figure, cases, expect, frames, openHost, openLab, spot, test } from "./support.js";

const PENGUINS = "www/samples/penguins.csv";
const TWO_POINTS = "data=1,3;2,5";

const choose = (figure, menu, label) => figure.named("combobox", menu).selectOption({ label });
const upload = (figure, text, name = "table.csv") =>
  figure.root.getByLabel("Open a scene or a table").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
const scene = (figure) => figure.root.evaluate((element) => element.scene);
const numbersIn = async (reading) => (await reading.innerText()).replaceAll("− ", "-").replaceAll("−", "-").match(/-?[\d.]+/g).map(Number);

/** Least squares by the textbook formula. */
function lineThrough(points) {
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [x, y] = [mean((point) => point[0]), mean((point) => point[1])];
  const w = mean((point) => (point[0] - x) * (point[1] - y)) / mean((point) => (point[0] - x) ** 2);
  return [w, y - w * x];
}

function expectNear(found, wanted) {
  wanted.forEach((value, index) => expect(found[index] / value).toBeCloseTo(1, 2));
}

test("the penguins go from a file to a fit to a link that reopens it", async ({ page, context }) => {
  const rows = readFileSync(PENGUINS, "utf8").trim().split("\n").slice(1).map((row) => row.split(",").slice(4, 6).map(Number));
  const line = lineThrough(rows.filter((row) => row.every(Number.isFinite)));
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const figure = await openLab(page);
  await figure.button("Data").click();
  await figure.root.getByLabel("Open a table").setInputFiles(PENGUINS);
  await expect(figure.root.getByRole("region", { name: "The first rows" })).toContainText("missing");
  await choose(figure, "x", "Flipper length (mm)");
  await choose(figure, "y", "Body mass (g)");
  await expect(figure.root).toContainText("342 of 344 rows are used. 2 rows are left out");
  expectNear(await numbersIn(figure.reading("Best fit")), line);
  await expect(figure.status).toContainText(/converges.*Standardise/);

  await figure.button("Standardised").click();
  await expect(figure.reading("Safe rates")).toHaveText("α < 2");
  expectNear(await numbersIn(figure.reading("At step 30")), line);

  await figure.button("Copy link").click();
  await expect(figure.root).toContainText("Link copied");
  const other = await context.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  const reopened = await new Figure(other.locator("downhill-figure")).reach();
  expect(await scene(reopened)).toBe(await scene(figure));
  expectNear(await numbersIn(reopened.reading("Best fit")), line);
});

test("of three classes the reader picks two, for logistic regression and for the SVM", async ({ page }) => {
  const figure = await openLab(page, TWO_POINTS);
  await choose(figure, "Sample", "Iris");
  await expect(figure.status).toContainText("Separable");
  await choose(figure, "Negative", "virginica");
  await expect(figure.root).toContainText("100 of 150 rows are used");
  await expect(figure.status).toContainText("Soft margin");
  await choose(figure, "Model", "Logistic regression");
  await expect(figure.root.locator("[data-part=reading] mo", { hasText: "∑" })).toHaveCount(1);
  await figure.button("Standardised").click();
  await expect(figure.status).toContainText("converges");
  // Petals longer than about 4.86 cm are more often virginica.
  const [w, b] = await numbersIn(figure.reading("Best fit"));
  expect(-b / w).toBeCloseTo(4.86, 1);
  await choose(figure, "Negative", "setosa");
  await expect(figure.root).toContainText("there is no best one");
});

test("a typed model finds the parameters that made the data", async ({ page }) => {
  const figure = await openLab(page, TWO_POINTS);
  await choose(figure, "Sample", "Noisy growth");
  await figure.named("slider", "Scatter").fill("0");
  await expect(figure.status).toContainText(/converges to the minimum at \(2(\.00\d)?, 0\.(5|499\d)/);
  await figure.enter(figure.named("textbox", "Model’s formula"), "a + b + c x");
  await expect(figure.alert).toBeVisible();
  await expect(figure.status).toContainText("converges");
});

test("batches are seeded and honest, and held-out rows have their own loss", async ({ page }) => {
  const figure = await openLab(page, TWO_POINTS);
  await choose(figure, "Sample", "A noisy line");
  await choose(figure, "Held out", "25%");
  await figure.enter(figure.named("textbox", "Batch size"), 1);
  await expect(figure.status).toContainText("1 of 30 rows");
  await expect(figure.status).not.toContainText("converges");
  const losses = () => Promise.all(["Training loss", "Test loss"].map((name) => figure.reading(name).innerText()));
  const first = await losses();
  expect(first[0]).not.toBe(first[1]);
  await page.reload();
  expect(await losses()).toEqual(first);
  await figure.enter(figure.named("textbox", "Seed"), 5);
  expect(await losses()).not.toEqual(first);
});

test("cells can be pasted, a file dropped, and points clicked in", async ({ page }) => {
  const figure = await openLab(page, TWO_POINTS);
  await figure.button("Paste cells").click();
  await figure.named("textbox", "Cells").evaluate((area) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x\ty\n1,5\t2,25\n2,5\t4,75\n");
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(figure.reading("Best fit")).toHaveText("y = 2.5x − 1.5");
  await figure.plot.evaluate((plot) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["\ufeffx,y\n1,2\n2,\n3,6\n"], "table.csv"));
    plot.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect(figure.reading("Best fit")).toHaveText("y = 2x");
  await expect(figure.root).toContainText("1 row is left out");
  const plot = figure.root.getByLabel(/^The data/);
  await plot.scrollIntoViewIfNeeded();
  const { x, y } = await spot(plot, 0.5, 0.2);
  await page.mouse.click(x, y);
  expect(await figure.numbers("data")).toHaveLength(6);
  await figure.button("Delete point").click();
  await expect(figure.reading("Best fit")).toHaveText("y = 2x");
});

test("a column's name stays text", async ({ page }) => {
  const figure = await openLab(page, TWO_POINTS);
  const name = "<img src=x onerror=alert(1)> & a|b#c";
  await upload(figure, `"${name}",y\n1,3\n2,5\n3,7\n`);
  await expect(figure.root.getByRole("columnheader", { name })).toBeVisible();
  await expect(figure.root.locator("img")).toHaveCount(0);
  const before = await scene(figure);
  await page.reload();
  expect(await scene(await figure.reach())).toBe(before);
});

test("a workbook or too large a file is refused, and the scene stays", async ({ page }) => {
  const figure = await openLab(page, TWO_POINTS);
  const before = await scene(figure);
  for (const [text, message] of [
    ["PK\u0003\u0004\u0014\u0000\u0006\u0000[Content_Types].xml", /CSV/],
    ["1,2\n".repeat(5_500_000), /20 MB/],
    ["1,2\n".repeat(200_010), /200,000/],
  ]) {
    await upload(figure, text);
    await expect(figure.alert).toContainText(message);
    expect(await scene(figure)).toBe(before);
  }
});

test("100,000 rows load, outlive a reload, and travel as a scene file", async ({ page }) => {
  const points = Array.from({ length: 100_000 }, (_, row) => [row / 1000, (3 * row) / 1000 + 7 + (row % 5) - 2]);
  const figure = await openLab(page, TWO_POINTS);
  await upload(figure, `x,y\n${points.join("\n")}`);
  await expect(figure.root).toContainText("100000 of 100000 rows");
  expectNear(await numbersIn(figure.reading("Best fit")), lineThrough(points));
  await frames(page);
  await page.reload();
  expectNear(await numbersIn(figure.reading("Best fit")), [3, 7]);

  const [download] = await Promise.all([page.waitForEvent("download"), figure.button("Copy link").click()]);
  await expect(figure.root).toContainText("too large for a link");
  const saved = readFileSync(await download.path());
  await page.goto("lab.html#f=x^2");
  await upload(figure, saved, download.suggestedFilename());
  await expect.poll(async () => (await scene(figure)) === saved.toString()).toBe(true);
});

test("readTable gives numbers, text and null, and feeds fitLine", async ({ page }) => {
  await openHost(page);
  const [table, fits] = await page.evaluate(async (all) => {
    const { readTable, fitLine } = await import("./downhill.js");
    const fit = async ({ x, y }) => {
      const { columns } = await readTable(`x,y\r\n${x.map((value, row) => `${value},${y[row]}`).join("\r\n")}`);
      return fitLine({ x: columns[0].values, y: columns[1].values });
    };
    return [await readTable("name,size\nAda,1.5\nBo,\n"), await Promise.all(all.map(fit))];
  }, cases("regression").filter((it) => typeof it.w === "number"));
  expect(table.columns).toEqual([{ name: "name", values: ["Ada", "Bo"] }, { name: "size", values: [1.5, null] }]);
  cases("regression").filter((it) => typeof it.w === "number").forEach(({ w }, index) => expect(fits[index].w).toBeCloseTo(w, 8));
});

test.describe("sample tables", () => {
  const readNumber = (text) => Number(text.replace(" × 10", "e").normalize("NFKD").replaceAll("−", "-"));
  const choose = (lab, menu, label) => lab.named("combobox", menu).selectOption({ label });
  const chosen = (lab, menu) => lab.named("combobox", menu).locator("option:checked");

  test("undo brings back the table and the noise that the points came from", async ({ page }) => {
    const lab = await openLab(page, "data=1,3;2,5");
    await choose(lab, "Sample", "Penguins");
    await choose(lab, "Sample", "A noisy line");
    await lab.named("slider", "Scatter").fill("1.9");
    await lab.button("Undo").click();
    await expect(lab.named("slider", "Scatter")).toHaveValue("0.7");
    await lab.button("Undo").click();
    await expect(chosen(lab, "Sample")).toHaveText("Penguins");
    await expect(chosen(lab, "y")).toHaveText("Body mass (g)");
  });

  test("a look at a model of one column keeps the second", async ({ page }) => {
    const lab = await openLab(page, "data=1,3;2,5");
    await choose(lab, "Sample", "Iris");
    await choose(lab, "Model", "Logistic regression");
    await choose(lab, "Model", "SVM");
    await expect(chosen(lab, "x₂")).toHaveText("Petal width (cm)");
  });

  test("a curved model on raw data starts at a rate that lowers its loss", async ({ page }) => {
    const lab = await openLab(page, "data=1,3;2,5");
    for (const sample of ["Penguins", "The Nile", "Engel’s households"]) {
      await choose(lab, "Sample", sample);
      await choose(lab, "Model", "Typed model");
      const description = await page.getByLabel(/^The loss at each step/).getAttribute("aria-label");
      const [from, to] = description.match(/from (.*) to (.*)/).slice(1).map(readNumber);
      expect(to, description).toBeLessThanOrEqual(from);
    }
  });
});
