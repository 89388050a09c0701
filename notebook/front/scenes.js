// What the engine makes of a scene, with no figure on show. JupyterLab draws no output that is far
// from the screen, and Python must get its answer all the same.

import "../../www/element.js";
import { load } from "../../www/engine.js";

/** @typedef {import("./protocol.d.ts").Settings} Settings */
/** @typedef {HTMLElement & { scene?: string }} FigureElement */

/** Milliseconds of work between the page's turns. */
const SLICE = 8;

/** Lets the page have a turn. A timer would take a second in a hidden tab. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

/** @param {string} link @returns {Settings} */
export function readLink(link) {
  const settings = new URLSearchParams(link.replaceAll("+", "%2B"));
  settings.delete("v");
  return Object.fromEntries(settings);
}

/** @param {Settings} settings @returns {FigureElement} */
export function createFigure(settings) {
  // In the page's own document it would follow each attribute as a change.
  const figure = document.implementation.createHTMLDocument().createElement("downhill-figure");
  for (const [key, text] of Object.entries(settings)) figure.setAttribute(key, text);
  return figure;
}

/** The scene that these settings open, and the messages that a figure shows for them. @param {Settings} settings */
export async function open(settings) {
  const figure = createFigure(settings);
  figure.style.display = "none";
  document.body.append(figure);
  await nextTask();
  const messages = figure.shadowRoot?.querySelectorAll("[role=alert] p, p[role=alert]") ?? [];
  const opened = { link: figure.scene ?? "", refusals: [...messages].map((message) => message.textContent ?? "") };
  figure.remove();
  return opened;
}

/** The scene's CSV, or why it has none. Undefined once nobody wants it. @param {string} link @param {() => boolean} isWanted */
export async function workOut(link, isWanted) {
  const { SceneNumbers } = await load();
  await nextTask();
  if (!isWanted()) return;
  const numbers = new SceneNumbers(link);
  try {
    for (let since = performance.now(); numbers.advance(); ) {
      if (performance.now() - since < SLICE) continue;
      await nextTask();
      if (!isWanted()) return;
      since = performance.now();
    }
    return { csv: numbers.csv() };
  } catch (error) {
    return { reason: error instanceof Error ? error.message : String(error) };
  } finally {
    numbers.free();
  }
}
