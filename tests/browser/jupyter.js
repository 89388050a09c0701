// A JupyterLab on loopback, with the wheel installed outside the checkout, and a notebook as its user meets it.

import { expect as usualExpect } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Figure } from "./support.js";

/** A kernel can be slow to start, and a cell slow to run. */
const expect = usualExpect.configure({ timeout: 60_000 });

const run = (command, args, cwd) => execFileSync(command, args, { cwd, encoding: "utf8", timeout: 120_000 }).trim();

/** Builds the wheel, and installs it in a new environment that borrows the tools' other packages. */
function install(home, tools) {
  const python = join(home, "venv/bin/python");
  const packagesOf = (python) => run(python, ["-c", "import sysconfig; print(sysconfig.get_path('purelib'))"]);
  run("bash", ["-ec", 'source package.sh; package_wheel "$0"', home]);
  run(join(tools, "bin/python"), ["-m", "venv", "--without-pip", join(home, "venv")]);
  writeFileSync(join(packagesOf(python), "tools.pth"), packagesOf(join(tools, "bin/python")));
  run(python, ["-m", "pip", "install", "--no-index", "--find-links", home, "downhill-widget"], home);
  return python;
}

export async function startJupyter() {
  const tools = process.env.DOWNHILL_NOTEBOOK_TOOLS;
  if (!tools) throw new Error("Run this through ./x test, which installs JupyterLab.");
  const [home, token] = [mkdtempSync(join(tmpdir(), "downhill-")), randomUUID()];
  const [python, folder] = [install(home, tools), join(home, "notebooks")];
  mkdirSync(folder);
  const options = [
    ...["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", `--IdentityProvider.token=${token}`],
    // These would ask the internet.
    ...["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.extension_manager=readonly"],
  ];
  const shared = join(tools, "share/jupyter");
  const env = { PATH: process.env.PATH, HOME: home, JUPYTER_PATH: shared, JUPYTERLAB_DIR: join(shared, "lab") };
  const server = spawn(python, ["-m", "jupyterlab", ...options], { cwd: folder, env, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(server, "exit");
  let log = "";
  const origin = await new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => {
      const [address] = (log += text).match(/http:\/\/127\.0\.0\.1:[1-9]\d*(?=\/)/) ?? [];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(log)));
  });
  const stop = async () => {
    server.kill();
    await ended;
    rmSync(home, { recursive: true });
  };
  return { origin, token, folder, python, stop };
}

export class Notebook {
  constructor(page) {
    this.page = page;
    this.cells = page.locator(".jp-Notebook .jp-Cell");
  }

  /** Opens a new notebook of these cells, under one that `python` types in. */
  async open({ origin, token, folder }, sources) {
    const name = randomUUID();
    const cells = ["", ...sources].map((source, nth) => ({ id: `cell-${nth}`, cell_type: "code", source, metadata: {}, outputs: [], execution_count: null }));
    const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
    this.file = join(folder, `${name}.ipynb`);
    writeFileSync(this.file, JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }));
    await this.page.goto(`${origin}/lab/workspaces/${name}/tree/${name}.ipynb?token=${token}`);
    await expect(this.page.getByText(/\| Idle$/)).toBeVisible();
    return this;
  }

  async choose(menu, ...items) {
    await this.page.getByRole("menuitem", { name: menu, exact: true }).click();
    for (const item of items) await this.page.locator(".lm-Menu-itemLabel").getByText(item, { exact: true }).click();
  }

  runAll() {
    return this.choose("Run", "Run All Cells");
  }

  output(nth) {
    return this.cells.nth(nth).locator(".jp-OutputArea");
  }

  async figure(nth = 0) {
    const root = this.page.locator(".jp-Notebook downhill-figure").nth(nth);
    await expect(root).toBeAttached();
    return new Figure(root).reach();
  }

  /** Runs code in the first cell, and gives what it shows. */
  async python(code) {
    const [cell, mark] = [this.cells.first(), randomUUID()];
    await cell.getByRole("textbox").fill(`${code}\nprint("${mark}")`);
    await this.page.keyboard.press("Control+Enter");
    await expect(this.output(0)).toContainText(mark);
    await expect(cell.locator(".jp-InputPrompt")).toHaveText(/\d/);
    const shown = await this.output(0).innerText();
    expect(shown).not.toContain("Traceback");
    return shown.replace(mark, "").trim();
  }
}
