// Starts the practice page, or the homework of a package.

import "./element.js";
import { load } from "./engine.js";
import { reportFailure } from "./host.js";
import { Session } from "./scorm/session.js";

/** @param {string} path */
async function fetchFile(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path} did not load.`);
  return response;
}

/** @param {string[]} paths */
const fetchAll = (paths) => Promise.all(paths.map(async (path) => new Uint8Array(await (await fetchFile(path)).arrayBuffer())));

const root = /** @type {HTMLElement} */ (document.querySelector(".practice"));
const packed = root.dataset.link;
Promise.all([load(), packed && fetchFile(packed).then((file) => file.text())]).then(
  ([engine, link]) => engine.runPractice(root, fetchAll, link, packed ? Session.begin() : undefined),
  (error) => reportFailure(root, error),
);
