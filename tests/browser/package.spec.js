// The npm tarball, installed in a project of its own, and the notices that ship.

import { expect } from "@playwright/test";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { course, test } from "./servers.js";
import { Figure } from "./support.js";

// w ← w − 0.25 · 2(w − 3), and each coordinate of the map's starts (±1, 1) is halved twice.
const CALLS = `import { descend, fateMap } from "downhill";
  const answers = Promise.all([
    descend({ objective: "(w-3)^2", start: [0], rate: 0.25, steps: 2 }).then((run) => run.iterates.flat()),
    fateMap({ objective: "x^2+y^2", window: [[-2, 2], [0, 2]], size: [2, 1], rate: 0.25, steps: 2 }).then((map) => [...map.ends]),
    fateMap({ objective: "x^2+y^2", window: [[-2, 2], [0, 2]], size: [300, 300], rate: 0.5, steps: 200 }).then((map) => map.ends.every((end) => end === 0)),
  ]);`;
const ANSWERS = [[0, 1.5, 2.25], [-0.25, 0.25, 0.25, 0.25], true];

let project;
const run = (command, args, cwd) => execFileSync(command, args, { cwd, encoding: "utf8", timeout: 50_000 }).trim();

test.describe.configure({ mode: "default" });

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "downhill-"));
  const tarball = run("bash", ["-ec", 'source package.sh; package_npm "$0"', project]);
  writeFileSync(join(project, "package.json"), "{}");
  run("npm", ["install", "--offline", "--no-audit", `./${tarball}`], project);
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("Node makes the calls, and then ends", () => {
  const script = `${CALLS} console.log(JSON.stringify(await answers));`;
  expect(JSON.parse(run(process.execPath, ["--input-type=module", "--eval", script], project))).toEqual(ANSWERS);
});

for (const format of ["esm", "iife"]) {
  test(`esbuild's ${format} bundle makes the calls and draws a figure, with no other file`, async ({ page, serve }) => {
    const stdin = { contents: `${CALLS} window.answers = answers;`, resolveDir: project };
    const { outputFiles, warnings } = await build({ stdin, format, bundle: true, write: false });
    expect(warnings).toEqual([]);
    const home = course('<script type="module" src="app.js"></script><downhill-figure f="(w-3)^2" rate="1.1" start="0"></downhill-figure>');
    const asked = new Set();
    const origin = await serve((request, response) => {
      asked.add(request.url);
      if (request.url !== "/app.js") return home(request, response);
      response.setHeader("Content-Type", "text/javascript").end(outputFiles[0].text);
    });
    await page.goto(origin);
    await expect((await new Figure(page.locator("downhill-figure")).reach()).status).toContainText("diverges");
    expect(await page.evaluate(() => window.answers)).toEqual(ANSWERS);
    expect([...asked].filter((address) => address !== "/favicon.ico")).toEqual(["/", "/app.js"]);
  });
}

test("the notices name every crate that the module links, and the fonts' owners", () => {
  const notices = readFileSync(join(project, "node_modules/downhill/NOTICES.txt"), "utf8");
  const tree = run("cargo", "tree --locked --package downhill --target wasm32-unknown-unknown --edges normal,no-proc-macro --prefix none".split(" "));
  const crates = tree.split("\n").map((line) => line.replace(/ v(\S+).*/, " $1"));
  expect(crates.length).toBeGreaterThan(10);
  expect(crates.filter((name) => !notices.includes(`\n${name} (`))).toEqual([]);
  for (const owner of ["The Inter Project Authors", "The STIX Fonts Project Authors"]) expect(notices).toContain(owner);
});
