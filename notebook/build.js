// Writes the parts of the Python package that come from the site: the front end, the keys and the version.
// Usage: node notebook/build.js SITE PACKAGE VERSION, where inline.js has been run on SITE.

import { build } from "esbuild";
import { writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [site, folder, version] = process.argv.slice(2);
const inlined = (/** @type {string} */ module) => resolve(site, "inline", module);
const front = (/** @type {string} */ module) => fileURLToPath(new URL(`front/${module}`, import.meta.url));

await build({
  entryPoints: { loader: front("loader.js"), bundle: front("session.js") },
  outdir: join(folder, "static"),
  bundle: true,
  minify: true,
  format: "esm",
  plugins: [{ name: "inlined", setup: ({ onResolve }) => onResolve({ filter: /\/www\// }, ({ path }) => ({ path: inlined(basename(path)) })) }],
});

/** @type {typeof import("../www/engine.js")} */
const { load } = await import(pathToFileURL(inlined("engine.js")).href);
const keys = (await load()).sceneKeys().filter((key) => key !== "v");
const traits = keys.map((key) => `    ${key.replaceAll("-", "_")} = Key("${key}")\n`).join("");
writeFileSync(join(folder, "_keys.py"), `from traitlets import HasTraits\n\nfrom .key import Key\n\n\nclass Keys(HasTraits):\n${traits}`);
writeFileSync(join(folder, "_version.py"), `__version__ = "${version}"\n`);
