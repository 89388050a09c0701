// Which of a lesson's figures is on show. On a wide screen it is that of the passage being read. An
// example calls its own figure instead, wherever that stands, so the text never has to move.

import { lastAbove } from "./place.js";

/** As in passages.css. */
const wide = matchMedia("screen and (width >= 1120px) and (height >= 560px)");
/** The share of the screen that the reader must scroll to send a called figure back. */
const LEAVE = 0.35;
/** Pixels. A figure's plot, verdict and slider need about this. */
const MOST_ROOM = 520;

const article = /** @type {Element} */ (document.querySelector("article"));
const passages = [...article.querySelectorAll(":scope > section:has(figure)")];

/** @type {{ passage: Element, from: number, caller: HTMLElement } | undefined} */
let called;

/** @param {Element} passage @param {string} selector */
const part = (passage, selector) => /** @type {HTMLElement} */ (passage.querySelector(selector));

/**
 * Makes a change, and keeps a button where it was on the screen. A figure above it may have taken
 * another height, and Safari does not make up for that.
 * @param {Element | undefined} button @param {() => unknown} change
 */
async function holdStill(button, change) {
  const [before, from] = [button?.getBoundingClientRect().top, scrollY];
  await change();
  if (wide.matches || !button || before === undefined) return;
  const shift = button.getBoundingClientRect().top - before;
  if (Math.abs(shift) >= 1) scrollBy(0, shift);
  if (called) called.from += scrollY - from;
}

function show() {
  const shown = called?.passage ?? lastAbove(passages) ?? passages[0];
  for (const passage of passages) {
    const isCalled = passage === called?.passage;
    passage.classList.toggle("shown", passage === shown);
    if (passage.classList.contains("called") === isCalled) continue;
    // The berth keeps the figure's room while it is away.
    part(passage, ".berth").style.height = isCalled ? `${part(passage, "figure").getBoundingClientRect().height}px` : "";
    part(passage, ".dismiss").hidden = !isCalled;
    passage.classList.toggle("called", isCalled);
  }
}

/** Whether it is on show beside the text anyway. @param {Element} passage */
const isBeside = (passage) => wide.matches && passage === (lastAbove(passages) ?? passages[0]);

/** Whether the main plot is whole on the screen, under the bar. @param {Element} passage */
function isPlotInSight(passage) {
  const { top, bottom } = (part(passage, "downhill-figure").shadowRoot?.querySelector(".stage") ?? passage).getBoundingClientRect();
  return top >= (document.querySelector(".site")?.clientHeight ?? 0) && bottom <= innerHeight;
}

/**
 * Brings a figure into sight and changes it, and leaves `caller` where it is.
 * @param {Element} figure @param {HTMLElement} caller @param {() => Promise<void>} change
 */
export function call(figure, caller, change) {
  const passage = /** @type {HTMLElement} */ (figure.closest("section"));
  const isThere = wide.matches ? isBeside(passage) : passage !== called?.passage && isPlotInSight(passage);
  const { top, bottom } = caller.getBoundingClientRect();
  const room = Math.max(top, innerHeight - bottom) - 8;
  passage.classList.toggle("above", top > innerHeight - bottom);
  passage.style.setProperty("--room", `${Math.min(room, MOST_ROOM, 0.75 * innerHeight)}px`);
  called = isThere ? undefined : { passage, from: scrollY, caller };
  void holdStill(caller, show).then(() => {
    figure.scrollTop = 0;
    const changed = change();
    // While the module loads, the reader may well have scrolled on.
    if (isThere && figure.querySelector("downhill-figure")?.shadowRoot?.querySelector("canvas")) void holdStill(caller, () => changed);
  });
}

function dismiss() {
  const caller = called?.caller;
  if (called?.passage.querySelector("figure:focus-within")) caller?.focus({ preventScroll: true });
  called = undefined;
  void holdStill(caller, show);
}

function follow() {
  const isLeft = called && (Math.abs(scrollY - called.from) > LEAVE * innerHeight || isBeside(called.passage));
  if (isLeft && !wide.matches) return dismiss();
  if (isLeft) called = undefined;
  show();
}

for (const passage of passages) {
  part(passage, ".dismiss").addEventListener("click", dismiss);
  // Tab reaches a figure that is not on show.
  part(passage, "downhill-figure").addEventListener("focusin", () => {
    if (!wide.matches || passage.classList.contains("shown")) return;
    called = { passage, from: scrollY, caller: part(passage, "downhill-figure") };
    show();
  });
}

addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
for (const kind of ["scroll", "resize"]) addEventListener(kind, follow);
wide.addEventListener("change", dismiss);
article.classList.add("led");
show();
