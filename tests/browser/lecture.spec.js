// A teacher collects scenes, gives the lecture, and takes it to another machine.

import { readFileSync } from "node:fs";
import { Figure, expect, openLab, spot, test } from "./support.js";

const BOWL = "f=(w-3)^2&start=0&rate=0.1&window=-3,9";
const STORED = readFileSync(new URL("../stored/lecture-1.downhill", import.meta.url), "utf8");

test.use({ viewport: { width: 1600, height: 900 }, permissions: ["clipboard-read", "clipboard-write"] });

const title = (lab, number) => lab.named("textbox", `Title of scene ${number}`);
const storage = (page) => page.evaluate(() => [{ ...localStorage }, { ...sessionStorage }]);
const heading = (lab) => lab.root.getByRole("heading");

async function collect(page) {
  const lab = await openLab(page, BOWL);
  await lab.button("Lecture").click();
  await lab.button("Add this scene").click();
  await lab.enter(title(lab, 1), "Small steps");
  await lab.enter(lab.rate, 1.1);
  await lab.button("Lock the rate").click();
  await lab.button("Add this scene").click();
  await lab.enter(title(lab, 2), "Too <b>far</b> & away");
  return lab;
}

test("a lecture is collected, survives a reload, and is given by keys", async ({ page }) => {
  const lab = await collect(page);
  await page.reload();
  await lab.reach();
  await lab.button("Present").click();
  await expect(heading(lab)).toHaveText("Small steps");
  await expect(lab.status).toContainText("converges");
  await expect(lab.objective).toBeHidden();
  expect((await heading(lab).boundingBox()).height).toBeGreaterThan(40);
  await expect(lab.status).toBeInViewport({ ratio: 1 });

  await lab.slider.click();
  await page.keyboard.press("ArrowRight");
  await expect(heading(lab)).toHaveText("Too <b>far</b> & away");
  await expect(lab.status).toContainText("diverges");
  await expect(lab.slider).toBeDisabled();
  await page.keyboard.press("PageDown");
  await page.reload();
  await expect(heading(lab)).toHaveText("Too <b>far</b> & away");
  await page.keyboard.press("PageUp");
  await expect(lab.rate).toHaveValue("0.1");
  await page.keyboard.press("Escape");
  await expect(lab.objective).toBeVisible();
  await expect(page).toHaveURL(/#v=1&f=/);
});

test("a lecture travels as a link and as a file", async ({ page, browser }) => {
  const lab = await collect(page);
  await lab.button("Copy the lecture's link").click();
  await expect(lab.root.getByText("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const [file] = await Promise.all([page.waitForEvent("download"), lab.button("Save the lecture").click()]);

  const hall = await browser.newPage();
  await hall.goto(link);
  await expect(heading(new Figure(hall.locator("downhill-figure")))).toHaveText("Small steps");
  await hall.close();

  await lab.button("Clear").click();
  await lab.root.getByLabel("Open a scene or a table").setInputFiles(await file.path());
  await expect(title(lab, 2)).toHaveValue("Too <b>far</b> & away");
});

test("someone else's lecture does not cost a teacher their own", async ({ page }) => {
  const lab = await collect(page);
  const before = await storage(page);
  await page.goto("about:blank");
  await page.goto(`lab.html#${STORED}&slide=1`);
  await lab.button("End the lecture").click();
  await expect(title(lab, 1)).toHaveValue("Small & safe");
  expect(await storage(page)).toEqual(before);
  await lab.button("Keep this lecture").click();
  await lab.named("combobox", "Your lectures").selectOption("Small steps (2 scenes)");
  await expect(title(lab, 1)).toHaveValue("Small steps");
  await expect(lab.named("combobox", "Your lectures").locator("option")).toHaveCount(2);
});

test("two tabs follow each other, and an unconfirmed title outlives a reload", async ({ page, context }) => {
  const [lab, other] = [await openLab(page, BOWL), await openLab(await context.newPage(), BOWL)];
  for (const tab of [lab, other]) await tab.button("Lecture").click();
  for (const tab of [lab, other]) await tab.button("Add this scene").click();
  await title(lab, 2).fill("Not confirmed");
  await expect(title(other, 2)).toHaveValue("Not confirmed");
  await title(other, 2).fill("Nor this");
  await expect(title(lab, 2)).toHaveValue("Nor this");
  await other.page.reload();
  await expect(title(other, 2)).toHaveValue("Nor this");
});

test("the browser is asked once to keep a lecture, which is unsaved until it is copied", async ({ page }) => {
  let asked = 0;
  await page.exposeFunction("ask", () => asked++);
  await page.addInitScript(() => window.StorageManager && (StorageManager.prototype.persist = Reflect.get(window, "ask")));
  await (await openLab(page, `${STORED}&slide=1`)).button("End the lecture").click();
  await page.goto("about:blank");
  expect(asked).toBe(0);
  const lab = await collect(page);
  await expect(lab.root.getByText("no saved copy")).toBeVisible();
  await lab.button("Save the lecture").click();
  await expect(lab.root.getByText("no saved copy")).toBeHidden();
  expect(asked).toBe(1);
});

test("what the first release stored opens whole", async ({ page }) => {
  await page.addInitScript((text) => {
    localStorage.setItem("downhill-lecture", text);
    localStorage.setItem("downhill-earlier-lecture", "v=1&title=Displaced&scene=f%3Dw^4");
  }, STORED);
  const lab = await openLab(page, BOWL);
  await lab.button("Lecture").click();
  await expect(title(lab, 2)).toHaveValue("α = 1.1");
  await lab.button("Bring back the earlier version").click();
  await expect(title(lab, 1)).toHaveValue("Displaced");
});

test("a handle follows the pointer on a magnified slide", async ({ page }) => {
  const lab = await openLab(page, `${STORED}&slide=1`);
  const from = await spot(lab.start);
  await lab.drag(lab.start, 150, 0);
  await expect.poll(async () => Math.abs((await spot(lab.start)).x - from.x - 150)).toBeLessThan(6);
});

test("a locked start stays where it is", async ({ page }) => {
  const lab = await openLab(page, `${BOWL}&lock=start`);
  await lab.drag(lab.start, 80, 0);
  await lab.plot.click();
  await lab.enter(lab.rate, 0.2);
  expect([await lab.numbers("start"), await lab.numbers("rate")]).toEqual([[0], [0.2]]);
});

test("locked points offer no handles, so a line's handle beside one can be taken", async ({ page }) => {
  const lab = await openLab(page, "points=0,0,-1;2,2,1&show=line&lock=points");
  await expect(lab.button(/^Point /)).toHaveCount(0);
  await lab.plot.click({ position: { x: 60, y: 60 } });
  expect(await lab.numbers("points")).toEqual([0, 0, -1, 2, 2, 1]);
});

test("a slide of data shows the fit that the lab showed", async ({ page }) => {
  const lab = await openLab(page, "data=1,3;2,5&start=0,0&rate=0.1&steps=1");
  await lab.button("Lecture").click();
  await lab.button("Add this scene").click();
  await lab.button("Present").click();
  await expect(heading(lab)).toHaveText("Scene 1");
  await expect(lab.reading("At step 1")).toHaveText("y = 0.65x + 0.4");
  await expect(lab.reading("Best fit")).toHaveText("y = 2x + 1");
});

test("blocked storage costs only the saving, and says so", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    }),
  );
  const lab = await collect(page);
  await expect(lab.root.getByText("will not store the lecture")).toBeVisible();
  await lab.button("Present").click();
  await expect(heading(lab)).toHaveText("Small steps");
});
