// The descent lesson round its figures: examples, predictions, questions, and the page's manners.

import { Figure, PHONE, expect, figureIn, frames, holdModule, openLesson, test } from "./support.js";

test("a prediction keeps its answer back until the reader commits", async ({ page }) => {
  await openLesson(page, "bowl");
  const prediction = page.getByRole("group", { name: /Every step sets off downhill/ });
  const [run, reply] = [prediction.getByRole("button", { name: "Run it" }), prediction.locator(".reply:visible")];
  await expect(reply).toHaveCount(0);
  await expect(run).toBeHidden();
  await prediction.getByRole("radio", { name: /falls faster/ }).check();
  await expect(reply).toContainText("Not quite.");
  await prediction.getByRole("radio", { name: /rises/ }).check();
  await expect(reply).toContainText(/Right\..*12\.96/);
  await run.click();
  await expect(figureIn(page, "rate").status).toContainText("diverges");
});

test("typed answers are understood, and slips are named", async ({ page }) => {
  await openLesson(page, "bowl");
  for (const [question, typed, feedback] of [
    ["next iterate", "11/5", /^Right/],
    ["next iterate", "-0.2", /sign/],
    ["next iterate", "2,2", /^Right/],
    ["next iterate", "1.6", /factor 2/],
    ["next iterate", "7", /^Not quite\. Use/],
    ["next iterate", "two", /“two” is not/],
    ["after one step", "−0.32", /too early/],
    ["larger eigenvalue", "2", /diagonal/],
    ["next iterate", "2 1/5", /^Right/],
    ["first iterate", "8\\frac{1}{5}", /^Right/],
    ["And after it", "3.2", /^That is close/],
  ]) {
    const form = page.locator("form.answer", { hasText: question });
    await form.getByRole("textbox").fill(typed);
    await page.keyboard.press("Enter");
    await expect(form.locator(".feedback"), typed).toHaveText(feedback);
  }
});

test("a word is chosen, and feedback goes when an answer changes", async ({ page }) => {
  await openLesson(page, "bowl");
  const [word, number] = ["too long, or", "next iterate"].map((hasText) => page.locator("form.answer", { hasText }));
  const check = async (form, feedback) => {
    await expect(form.locator(".feedback")).toBeEmpty();
    await form.getByRole("button", { name: "Check" }).click();
    await expect(form.locator(".feedback")).toHaveText(feedback);
  };
  await check(word, /^Choose one/);
  await word.getByRole("radio", { name: "Too long" }).check();
  await check(word, /^Right/);
  await word.getByRole("radio", { name: "In the wrong direction" }).check();
  await check(word, /^Not quite/);
  await number.getByRole("textbox").fill("2.2");
  await check(number, /^Right/);
  await number.getByRole("textbox").press("5");
  await expect(number).not.toHaveAttribute("data-outcome");
  await check(number, /^Not quite/);
});

test("answers, their feedback and predictions outlive a reload", async ({ page }) => {
  await openLesson(page, "bowl");
  const [word, checked, typed] = ["too long, or", "next iterate", "And after it"].map((hasText) => page.locator("form.answer", { hasText }));
  await page.getByRole("radio", { name: /falls faster/ }).check();
  await typed.getByRole("textbox").fill("3 6/");
  await checked.getByRole("textbox").fill("1.6");
  await word.getByRole("radio", { name: "Too long" }).check();
  for (const form of [checked, word]) await form.getByRole("button").click();
  await expect(word).toContainText("Right.");
  await page.reload();
  await expect(word.locator(".feedback")).toContainText("Right.");
  await expect(checked.locator(".feedback")).toContainText("factor 2");
  await expect(typed.getByRole("textbox")).toHaveValue("3 6/");
  await expect(typed.locator(".feedback")).toBeEmpty();
  await expect(page.locator(".reply:visible")).toContainText("Not quite.");
});

test("an answer that is checked before the module loads gets its feedback", async ({ page }) => {
  const release = await holdModule(page);
  await page.goto("index.html");
  const form = page.locator("form.answer", { hasText: "next iterate" });
  await form.getByRole("textbox").fill("2.2");
  await page.keyboard.press("Enter");
  release();
  await figureIn(page, "check").reach();
  await expect(form.locator(".feedback")).toContainText("Right.");
});

test("a solution's button shows the steps that it works out", async ({ page }) => {
  const figure = await openLesson(page, "check");
  for (const [index, step] of ["1", "2"].entries()) {
    await page.getByRole("button", { name: "Show it", includeHidden: true }).nth(index).dispatchEvent("click");
    await expect(figure.step).toHaveValue(step);
  }
});

test("the contents lead to their sections", async ({ page }) => {
  await openLesson(page, "bowl");
  await page.getByRole("navigation", { name: "Contents" }).getByRole("link", { name: "The Hessian" }).click();
  await expect(page.getByRole("heading", { name: "The Hessian" })).toBeInViewport();
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    test("figures start as they come near, and shift no text", async ({ page }) => {
      const release = await holdModule(page);
      await page.goto("index.html");
      await page.evaluate(() => Promise.all([...document.fonts].map((font) => font.load())));
      const heights = () =>
        page.locator("article > section").evaluateAll((all) => all.map((passage) => passage.offsetHeight));
      const before = await heights();
      release();
      await figureIn(page, "bowl").reach();
      await expect(page.locator("figure").last().locator("canvas")).toHaveCount(0);
      for (const element of await page.locator("downhill-figure").all()) await new Figure(element).reach();
      expect(await heights()).toEqual(before);
    });
  });
}

test("a playing figure rests off screen, and the page asks for no frames", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  await bowl.root.evaluate((element) => element.demonstrate("steps=100000"));
  await expect(bowl.step).not.toHaveValue("0");
  await page.evaluate(() => scrollTo({ top: document.body.scrollHeight, behavior: "instant" }));
  const requests = () =>
    page.evaluate(async () => {
      const request = window.requestAnimationFrame;
      let count = 0;
      window.requestAnimationFrame = (callback) => (count++, request(callback));
      for (let frame = 0; frame < 10; frame++) await new Promise(request);
      window.requestAnimationFrame = request;
      return count;
    });
  await expect.poll(requests).toBe(0);
  const held = await bowl.step.inputValue();
  await expect(bowl.button("Pause")).toBeAttached();
  await bowl.reach();
  await expect(bowl.step).not.toHaveValue(held);
});

test("print draws every figure, seen or not", async ({ page }) => {
  await openLesson(page, "bowl");
  await page.emulateMedia({ media: "print" });
  await frames(page);
  const hasInk = (canvases) =>
    canvases.map((canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean));
  const count = await page.locator("figure").count();
  await expect.poll(() => page.getByLabel(/^Plot/).locator("canvas.moving").evaluateAll(hasInk)).toEqual(Array(count).fill(true));
  await expect(page.getByRole("button", { name: "Zoom in" })).toHaveCount(0);
});

test("a figure far from the one in use is hidden only for that while", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  const saddle = await figureIn(page, "saddle").reach();
  await frames(page);
  const backdrop = bowl.plot.locator("canvas.backdrop");
  const isShownDuringMove = (slider, canvas) => {
    slider.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    return canvas.checkVisibility();
  };
  expect(await saddle.slider.evaluate(isShownDuringMove, await backdrop.elementHandle())).toBe(false);
  await expect(backdrop).toBeVisible();
});
