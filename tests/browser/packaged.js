// The site as a teacher gets it: a zip, unpacked outside the checkout, on a server of its own.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { test as base } from "./servers.js";

export const unzip = (zip, folder) => execFileSync("python3", ["-m", "zipfile", "--extract", zip, folder]);

export const test = base.extend({
  packages: [
    async ({ browserName }, use) => {
      const folder = mkdtempSync(join(tmpdir(), `downhill-${browserName}-`));
      const script = 'source package.sh; package_zip "$0"; package_scorm "$0"; cd "$0"; mv ./*-scorm.zip course.zip; mv downhill-*.zip site.zip';
      execFileSync("bash", ["-ec", script, folder]);
      unzip(join(folder, "site.zip"), folder);
      await use(folder);
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  /** The address of its folder. */
  site: async ({ packages, serve }, use) => use(`${await serve(sirv(packages, { dev: true }))}/downhill/`),
});
