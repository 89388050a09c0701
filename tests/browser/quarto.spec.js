// The manual's Quarto document, rendered beside the site's zip.

import { expect } from "@playwright/test";
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sirv from "sirv";
import { test } from "./packaged.js";
import { Figure } from "./support.js";

const [, DOCUMENT] = readFileSync("docs/reference/embedding.md", "utf8").match(/`{4}markdown\n(.*?)`{4}/s);

test.skip(!process.env.QUARTO, "Quarto is not installed");

for (const format of ["revealjs", "html"]) {
  test(`its figure works in the format ${format}`, async ({ page, packages, serve }) => {
    writeFileSync(join(packages, "notes.qmd"), DOCUMENT.replace("revealjs", format));
    execSync(`${process.env.QUARTO} render notes.qmd --quiet --output-dir ${format}`, { cwd: packages });
    // Quarto's slides would fetch MathJax.
    await page.route((address) => address.protocol === "https:", (route) => route.abort());
    await page.goto(`${await serve(sirv(join(packages, format), { dev: true }))}/notes.html`);
    const figure = await new Figure(page.locator("downhill-figure")).reach();
    await expect(figure.status).toContainText("diverges");
    await figure.enter(figure.rate, 0.2);
    await expect(figure.status).toContainText("converges");
  });
}
