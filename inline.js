// Writes the npm package's entry points into `inline/`, within the folder that it is given. They are
// the site's modules with the WebAssembly and the fonts inside them, since neither Node nor every
// bundler follows `new URL(…, import.meta.url)`.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";

const MODULES = ["downhill.js", "api.js", "element.js", "engine.js", "host.js", "written.js", "engine/downhill.js"];
const ASSET = /new URL\(["']([^"']+\.(?:wasm|woff2))["'], import\.meta\.url\)/g;
const site = process.argv[2];

/** @param {string} file */
const dataAddress = (file) =>
  `data:${extname(file) === ".wasm" ? "application/wasm" : "font/woff2"};base64,${readFileSync(file, "base64")}`;

mkdirSync(join(site, "inline/engine"), { recursive: true });
for (const module of MODULES) {
  const source = readFileSync(join(site, module), "utf8")
    .replace(ASSET, (_, asset) => `"${dataAddress(join(site, dirname(module), asset))}"`)
    // A bundle has no folder of Downhill's beside it, and an address like this says so.
    .replaceAll("import.meta.url", '"data:,"');
  writeFileSync(join(site, "inline", module), source);
}
