// Homework from start to finish: set, done, handed in, marked and printed.

import { asFile, begin, press, saved, stored } from "./homework.js";
import { expect, test } from "./support.js";

test("a teacher sets, prints and marks a homework that two students do", async ({ page, context }) => {
  const names = ["Student A", "=1+1 <i>B</i>"];
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("practice.html#set");
  await page.evaluate(() => (window.print = () => {}));
  await expect(page.getByText("not a secure exam")).toBeVisible();
  await page.getByLabel("Title").fill("Week 3 & <b>");
  await page.getByLabel("A step by hand").check();
  await page.getByLabel("Classify a stationary point").check();
  await page.getByLabel("Number of questions").fill("3");
  await page.getByLabel("Names for printed sheets").fill(names.join("\n"));
  await press(page, "Copy link");
  await expect(page.getByRole("status")).toHaveText("Link copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await press(page, "Print worksheets");
  await expect(page.locator(".sheet .blank")).toHaveText(Array(18).fill(""));
  await press(page, "Print keys");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByLabel("Title")).toBeHidden();
  await expect(page.locator(".sheet header p")).toHaveText(names);
  const key = await page.locator(".sheet").first().locator(".blank").allTextContents();
  await page.emulateMedia({ media: "screen" });

  await page.goto(link);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Week 3 & <b>");
  await begin(page, names[0]);
  const [parts, givens] = [page.locator("form.part"), await page.locator(".given").allTextContents()];
  await parts.first().getByRole("textbox").fill("1234");
  await parts.first().getByRole("textbox").press("Enter");
  for (const [index, answer] of key.entries()) {
    const part = parts.nth(index);
    await (answer.startsWith("A ") ? part.getByLabel(answer).check() : part.getByRole("textbox").fill(answer));
    await press(part, "Check");
  }
  await page.reload();
  await expect(page.getByText("9 of 9 parts are right")).toBeVisible();
  const first = await saved(page, "Save result file");

  await press(page, "Change the name");
  await begin(page, names[1]);
  expect(await page.locator(".given").allTextContents()).not.toEqual(givens);
  const second = await saved(page, "Save result file");

  await page.goto("practice.html#mark");
  await page.getByLabel("Result files").setInputFiles([asFile("a.txt", first), asFile("notes.txt", "hello")]);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([`${text}right=9\n`], "b.txt"));
    return transfer;
  }, second);
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  await expect(page.locator("tbody tr")).toHaveText([`${names[1]}0/90/90/30/30/3`, "Student A9/98/93/33/33/3"]);
  await page.reload();
  await expect(page.getByText("notes.txt: This is not a Downhill result.")).toBeVisible();
  expect((await saved(page, "Save as CSV")).split("\r\n").slice(1, 3)).toEqual([
    `"'=1+1 <i>B</i>","","Week 3 & <b>","step classify","b.txt",0,0,9,0,0,0`,
    `"Student A","","Week 3 & <b>","step classify","a.txt",9,8,9,3,3,3`,
  ]);
});

test("each visit sets a new homework, and the keys of an earlier one can still be printed", async ({ page }) => {
  await page.addInitScript(() => (window.print = () => {}));
  const link = () => page.getByLabel("Homework link").getAttribute("href");
  await page.goto("practice.html#set");
  await page.getByLabel("A step by hand").check();
  await page.getByLabel("Names for printed sheets").fill("Ann");
  await press(page, "Print keys");
  const [first, key] = [await link(), await page.locator(".sheet .blank").allTextContents()];
  await page.reload();
  expect(await link()).toBe(first);

  await page.goto(first);
  await begin(page, "Ann");
  await page.getByRole("textbox").first().fill(key[0]);
  await page.keyboard.press("Enter");
  await expect(page.getByText("1 of 3 parts are right")).toBeVisible();

  await page.goto("practice.html#set");
  await page.getByText("Earlier homework").click();
  await page.getByRole("button", { name: "Keys", exact: true }).click();
  await expect(page.locator(".sheet .blank")).toHaveText(key);
  await page.goto(await link());
  await begin(page, "Ann");
  await expect(page.getByText("0 of 3 parts are right")).toBeVisible();
});

test("a form that was stored without a seed keeps the link that it gave", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("downhill.progress", "progress=1&set.title=Week%202&set.step=on"));
  await page.goto("practice.html#set");
  await page.getByText("Earlier homework").click();
  await expect(page.getByRole("link", { name: "Week 2" })).toHaveAttribute("href", /#homework=1&title=Week%202&kinds=step&count=1$/);
});

test("the stored link opens, and a result made natively earns the same marks here", async ({ page }) => {
  await page.goto(`practice.html#${stored("link-1")}`);
  await begin(page, "Élève Un");
  await expect(page.locator(".given")).toHaveCount(28);
  await page.goto("practice.html#mark");
  await page.getByLabel("Result files").setInputFiles(asFile("sample.txt", stored("result-1")));
  await expect(page.locator("tbody tr")).toContainText("Élève Un80/8052/80");
});

test("a link that was cut short says so", async ({ page }) => {
  await page.goto("practice.html#homework=1&title=Week&kinds=ste");
  await expect(page.getByText("Check that the whole link was copied")).toBeVisible();
});
