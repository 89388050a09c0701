// What a lesson may download. Only `./x build` makes the lessons' own modules, which this needs.

import { LESSONS, weigh } from "../../bench/download.js";
import { PHONE, expect, figureIn, openLesson, test } from "./support.js";

for (const [device, options] of Object.entries({ desktop: { viewport: { width: 1366, height: 768 } }, phone: PHONE })) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    for (const lesson of LESSONS) {
      test(`${lesson}.html has its first picture within 110 KB, and works whole within 500`, async ({ page }) => {
        const { first, all } = await weigh(page, lesson);
        expect(first).toBeLessThan(110);
        expect(all).toBeLessThan(500);
      });
    }
  });
}

test("a lesson's figure loads the whole module to export, and keeps its scene", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  await bowl.enter(bowl.rate, 0.75);
  await bowl.button("Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.waitForRequest("**/engine/*.wasm"), bowl.button("Python").click()]);
  expect((await (await download.createReadStream()).toArray()).join("")).toContain("0.75");
  await bowl.button("Undo").click();
  await expect(bowl.rate).toHaveValue("0.1");
});

test("an export says so when the whole module does not load, and the figure goes on", async ({ page }) => {
  await page.route("**/engine/*.wasm", (route) => route.abort());
  await page.goto("index.html");
  const bowl = await figureIn(page, "bowl").reach();
  await bowl.button("Export").click();
  await bowl.button("CSV").click();
  await expect(bowl.alert).toContainText("did not load");
  await bowl.enter(bowl.rate, 1.1);
  await expect(bowl.status).toContainText("diverges");
});
