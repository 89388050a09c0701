import { expect, test } from "@playwright/test";

test("the first figure gives a verdict for a typed rate", async ({ page }) => {
  await page.goto("index.html");
  const figure = page.locator("#figure-bowl");
  await figure.getByRole("textbox", { name: "Learning rate value" }).fill("1.1");
  await page.keyboard.press("Enter");
  await expect(figure.getByRole("status")).toContainText("diverges");
});
