// Where the reader is in a lesson: shown in the bar, and kept for the next visit.

import { inStorage } from "./host.js";

/** The share of the screen's height at which a reader is taken to be reading. */
const READING_LINE = 0.45;

/** The last of these to begin above the reading line. @template {Element} T @param {T[]} elements */
export const lastAbove = (elements) => elements.findLast((element) => element.getBoundingClientRect().top <= READING_LINE * innerHeight);

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

const [headings, sections, links] = ["article :is(h2, h3)", "article h2", ".lessons ul a[href^='#']"].map(all);
const [[name], [progress], [resume]] = [".lessons .section", ".site .progress", ".resume"].map(all);
const key = `downhill.${location.pathname.replace(/(index)?(\.html)?$/, "")}.place`;

/** @type {HTMLElement | undefined} */
let heading;

function follow() {
  progress.style.transform = `scaleX(${scrollY / Math.max(1, document.documentElement.scrollHeight - innerHeight)})`;
  const reached = scrollY > 0 ? lastAbove(headings) : undefined;
  if (reached === heading) return;
  heading = reached;
  const section = reached && lastAbove(sections);
  name.textContent = section?.textContent ?? "";
  for (const link of links) link.ariaCurrent = link.getAttribute("href") === `#${section?.id}` ? "location" : null;
  // A look at the opening does not lose the place.
  if (!reached) return;
  resume.hidden = true;
  inStorage((storage) => storage.setItem(key, reached.id), "localStorage");
}

const left = headings.find(({ id }) => id === inStorage((storage) => storage.getItem(key), "localStorage"));
if (left && !location.hash) {
  resume.querySelector("a")?.setAttribute("href", `#${left.id}`);
  resume.querySelector("span")?.append(left.textContent ?? "");
  resume.hidden = false;
}

resume.addEventListener("click", () => (resume.hidden = true));
for (const kind of ["scroll", "resize"]) addEventListener(kind, follow);
follow();
