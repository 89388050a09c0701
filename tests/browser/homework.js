// What the tests of homework share.

import { readFileSync } from "node:fs";

export const stored = (name) => readFileSync(new URL(`../stored/practice-${name}.txt`, import.meta.url), "utf8").trim();
export const asFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
export const press = (page, name) => page.getByRole("button", { name }).click();

/** The path of the file that a button saves. */
export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return file.path();
}

export const saved = async (page, button) => readFileSync(await download(page, button), "utf8");

export async function begin(page, name, id) {
  await page.getByLabel("Your name").fill(name);
  if (id) await page.getByLabel("Your student ID").fill(id);
  await press(page, "Begin");
}
