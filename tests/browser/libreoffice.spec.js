// Files that LibreOffice Calc saved. tests/table/libreoffice/make.py says how.

import { readFileSync } from "node:fs";
import { expect, openLab, test } from "./support.js";

const FOLDER = "tests/table/libreoffice";
const { line, files } = JSON.parse(readFileSync(`${FOLDER}/files.json`, "utf8"));

const scene = (lab) => lab.root.evaluate((element) => element.scene);
const chosen = (lab, menu) => lab.named("combobox", menu).locator("option:checked");

for (const { name, encoding, columns, classes } of files) {
  test(`${name} gives NumPy's line, and keeps its words`, async ({ page }) => {
    const lab = await openLab(page, "data=1,3;2,5");
    const before = await scene(lab);
    await lab.root.getByLabel("Open a table").setInputFiles(`${FOLDER}/${name}`);
    const isAscii = readFileSync(`${FOLDER}/${name}`).every((byte) => byte < 128);
    if (encoding.startsWith("windows") && !isAscii) {
      await expect(lab.alert).toContainText(/encoding/i);
      expect(await scene(lab)).toBe(before);
      await lab.named("combobox", "Encoding").selectOption(encoding);
    }
    await expect(lab.root).toContainText("6 of 6 rows are used");
    await expect(chosen(lab, "x")).toHaveText(columns[1]);
    await expect(chosen(lab, "y")).toHaveText(columns[2]);
    const printed = await lab.reading("Best fit").innerText();
    const numbers = printed.replace("− ", "-").match(/-?[\d.]+/g).map(Number);
    line.forEach((value, index) => expect(numbers[index] / value).toBeCloseTo(1, 3));

    await lab.named("combobox", "Model").selectOption({ label: "SVM" });
    await expect(lab.named("combobox", "Positive").locator("option")).toHaveText(classes);
  });
}
