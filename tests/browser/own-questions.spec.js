// A teacher's own questions, from the lab to a class's marks.

import { expect } from "@playwright/test";
import { inflateSync } from "node:zlib";
import { asFile, begin, press, saved, stored } from "./homework.js";
import { test } from "./packaged.js";
import { Figure, PHONE } from "./support.js";

const PROMPT = "<img src=x> Tune $\\alpha$.";
const figureOf = (root) => new Figure(root.locator(".handled downhill-figure"));

async function make(page, site, scene, goal) {
  await page.goto(`${site}lab.html#${scene}`);
  await press(page, "Make this scene a question");
  await page.getByLabel("Goal").selectOption({ label: goal });
  await page.getByLabel("Prompt").fill(PROMPT);
}

async function check(root, reply) {
  await press(root, "Check");
  await expect(root.locator(".feedback")).toHaveText(reply);
}

async function tryRate(root, rate, reply) {
  const figure = await figureOf(root).reach();
  await figure.enter(figure.rate, rate);
  await check(root, reply);
}

test("a scene becomes a question, which joins a homework, is done, and is marked from its code", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  // After three steps the loss is (1 − 2α)⁶.
  await make(page, site, "f=x^2&start=1&rate=0.01&steps=3", "Get the loss under a value");
  await page.getByRole("textbox", { name: "Under" }).fill("0.01");
  await page.getByRole("button", { name: "Add to the homework" }).click({ force: true });
  await expect(page.locator(".total")).toHaveText(/^Solve it once/);
  await tryRate(page, 0.25, "Not yet. It ends at 0.015625.");
  await tryRate(page, 0.5, "Right.");
  await page.reload();
  await expect(figureOf(page).rate).toHaveValue("0.5");
  await press(page, "Add to the homework");

  await make(page, site, "f=x^2+4y^2&start=3,1&rate=0.1", "Give a quantity of the scene");
  await page.getByRole("combobox", { name: "Quantity" }).selectOption({ label: "x after step n" });
  await page.getByRole("textbox", { name: "Step", exact: true }).fill("2");
  await page.locator("[name=answer]").fill("1.92");
  await check(page, "Right.");
  await press(page, "Add to the homework");
  await page.getByLabel("A step by hand").check();
  const link = await page.getByLabel("Homework link").getAttribute("href");

  await page.goto(await page.getByRole("link", { name: "Preview" }).getAttribute("href"));
  await expect(page.locator(".card")).toHaveCount(3);
  await expect(page.getByRole("button", { name: "Save result file" })).toHaveCount(0);

  await page.goto(link);
  await begin(page, "Student A", "=17");
  const [goal, quantity] = [1, 2].map((place) => page.locator(".card").nth(place));
  await expect(goal.locator(".given")).toContainText("<img src=x> Tune");
  const figure = await figureOf(goal).reach();
  await expect(figure.rate).toHaveValue("0.01");
  await figure.plot.click({ position: { x: 30, y: 30 } });
  expect(await figure.numbers("start")).toEqual([1]);
  await tryRate(goal, 0.1, "Not yet. It ends at 0.262144.");
  await tryRate(goal, 0.4, "Right.");
  await expect(quantity).not.toContainText("1.92");
  await quantity.locator("[name=answer]").fill("48/25");
  await check(quantity, "Right.");
  await page.reload();
  await expect(page.getByText("2 of 5 parts are right")).toBeVisible();
  await press(page, "Copy result code");
  await expect(page.getByText("Code copied.")).toBeVisible();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  expect(String(inflateSync(Buffer.from(code.split(":")[1], "base64")))).toBe(await saved(page, "Save result file"));
  await page.locator("[name=answer]").first().fill("1");
  await expect(page.getByLabel("Result code")).toHaveCount(0);

  await page.goto(`${site}practice.html#mark`);
  await page.getByLabel("paste result codes").fill(`Here it is:\n${code}\nB: ${code.slice(0, 200)}`);
  await press(page, "Mark these codes");
  await expect(page.locator("tbody tr")).toHaveText(["Student A=172/51/50/31/11/1"]);
  await expect(page.locator(".refusals")).toHaveText(/^The code after “B”: .* damaged/);
  await expect(page.locator(".questions > li").nth(1)).toContainText("100% right, 0% first time1It ends at 0.262144.");
  expect(await saved(page, "Save as CSV")).toContain(`"Student A","'=17",`);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a minimum is set by reaching it, and a question can be removed, brought back and varied", async ({ page, site }) => {
  await make(page, site, "f=(x^2-1)^2&start=-1.5&rate=0.02&window=-2,2", "End at a given minimum");
  const figure = await figureOf(page).reach();
  await check(page, "Right.");
  await expect(page.locator(".total")).toHaveText(/^The scene meets the goal before anything is changed/);
  await figure.plot.click({ position: { x: 0.8 * (await figure.plot.boundingBox()).width, y: 60 } });
  await check(page, "Right.");
  await press(page, "Add to the homework");
  const [own, link] = [page.locator(".own"), await page.getByLabel("Homework link").getAttribute("href")];
  await expect(own).toContainText("converge to the minimum at 1. You may change only the start.");
  await press(own, "Remove");
  await expect(own).toHaveCount(0);
  await press(page, "Bring back");
  await expect(page.getByLabel("Homework link")).toHaveAttribute("href", link);
  await press(own, "Make another like it");
  await expect(page.getByLabel("Prompt")).toHaveValue(PROMPT);
  await expect(page.getByLabel("Goal")).toHaveValue("minimum");
});

test("a scene that is too large stays in the lab, which says why", async ({ page, site }) => {
  await page.goto(`${site}lab.html#data=${Array.from({ length: 4000 }, (_, row) => `${row}.25,${row % 97}.125`).join(";")}`);
  await press(page, "Make this scene a question");
  await expect(page.getByText("too large for a question")).toBeVisible();
});

test("300 results are marked between frames, and the damaged one is named", async ({ page, site }) => {
  // Format 1 has no checksum, so any name will do.
  const result = (nth) => stored("result-1").replace(/^name=.*/m, nth ? `name=Student%20${nth}` : "$&");
  const files = Array.from({ length: 299 }, (_, nth) => asFile(`${nth}.txt`, result(nth)));
  await page.goto(`${site}practice.html#mark`);
  await page.locator(".marking").evaluate((line) => {
    window.said = new Set();
    const note = () => (window.said.add(line.textContent), requestAnimationFrame(note));
    note();
  });
  await page.getByLabel("Result files").setInputFiles([...files, asFile("cut.txt", stored("result-2").slice(0, -40)), asFile("a.txt", stored("result-2"))]);
  await expect(page.locator(".marking")).toHaveText("300 results marked.", { timeout: 45_000 });
  await expect(page.locator(".refusals")).toHaveText("cut.txt: The result of Student A (17) is cut short or damaged. A whole result under that name has since been marked.");
  expect(await page.evaluate(() => [...window.said].filter((line) => line.endsWith("to go.")).length)).toBeGreaterThan(2);
  await page.reload();
  await expect(page.locator("tbody tr")).toHaveCount(300, { timeout: 45_000 });
});

test("two tabs each make their own question, and share a student's answer", async ({ page, site, context }) => {
  const other = await context.newPage();
  await make(page, site, "f=x^2", "Make the run cycle");
  await make(other, site, "f=x^4", "End at a given minimum");
  await other.getByLabel("Prompt").fill("Another");
  await page.reload();
  await expect(page.getByLabel("Prompt")).toHaveValue(PROMPT);
  await expect(page.getByLabel("Goal")).toHaveValue("cycle");

  await page.goto(`${site}practice.html#${stored("link-2")}`);
  await begin(page, "Student A");
  await other.goto(page.url());
  const [mine, theirs] = [page, other].map((tab) => tab.locator(".card").nth(1));
  await figureOf(mine).reach();
  await tryRate(theirs, 0.5, "Right.");
  await expect(figureOf(mine).rate).toHaveValue("0.5");
  await page.reload();
  await (await figureOf(mine).reach()).button("Reset").click();
  await expect(figureOf(mine).rate).toHaveValue("0.01");
  await expect(mine.locator(".feedback")).toBeEmpty();
  await expect(page.locator(".givens")).toHaveText("Given: start 1; α = 0.01.");
});

test("a question can be made by keyboard alone", async ({ page, site }) => {
  const tabTo = async (control) => {
    await control.waitFor();
    for (let count = 0; !(await control.evaluate((it) => it.getRootNode().activeElement === it)); count++) {
      expect(count).toBeLessThan(150);
      await page.keyboard.press("Tab");
    }
  };
  await page.goto(`${site}lab.html#f=x^2&start=1&rate=0.01&steps=3`);
  const [field, button] = ["textbox", "button"].map((role) => (name) => page.getByRole(role, { name }));
  const steps = [[button("a question")], [field("Prompt"), "Go."], [field("Under"), "0.01"], [figureOf(page).rate, "0.5"], [button("Check")], [button("Add to the homework")]];
  for (const [control, text] of steps) {
    await tabTo(control);
    await expect(control).toBeEnabled();
    await (text ? page.keyboard.type(text) : page.keyboard.press("Enter"));
  }
  await expect(page.locator(".own")).toContainText("Get the loss under 0.01 after 3 steps.");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a teacher's goal is reached by touch", async ({ page, site }) => {
    await page.goto(`${site}practice.html#${stored("link-2")}&preview`);
    const card = page.locator(".card").nth(1);
    const { slider } = await figureOf(card).reach();
    const { width, height } = await slider.boundingBox();
    await slider.tap({ position: { x: 0.4 * width, y: height / 2 } });
    await card.getByRole("button", { name: "Check" }).tap();
    await expect(card.locator(".feedback")).toHaveText("Right.");
  });
});
