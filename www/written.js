// A lesson's figure until its module has loaded. The build wrote its markup, with a still in each
// plot. What the reader does with it is kept, and done again to the live figure.

import { load } from "./engine.js";
import { isInSight } from "./host.js";

const KINDS = ["input", "change", "click", "keydown", "keyup", "pointerdown", "pointermove", "pointerup", "pointercancel"];
const PLOT_KEYS = /^(Arrow\w+|Enter|[-+=0])$/;
/** Milliseconds. */
const FADE = 200;

/** The module that the site's page was built for. */
export const loadForPage = () => load(document.querySelector("link#lesson-engine")?.getAttribute("href") ?? undefined);

/** Waits for a figure's workers. @param {Element | ShadowRoot} root @param {() => boolean} [isMoot] */
export async function untilSharp(root, isMoot) {
  while (root.isConnected && root.querySelector("[aria-busy]") && !isMoot?.()) await new Promise((resolve) => setTimeout(resolve, 50));
}

/** @type {CSSStyleSheet | undefined} */
let styles;

function copyStyles() {
  const link = /** @type {HTMLLinkElement} */ (document.querySelector('link[href="figure.css"]'));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync([...(link.sheet?.cssRules ?? [])].map((rule) => rule.cssText).join(""));
  return sheet;
}

/** A function that does again what the event did, if a figure would heed it. @param {Event} event */
function recording(event) {
  const { type, target } = event;
  if (!(target instanceof Element)) return undefined;
  const manner = { bubbles: true, composed: true };
  if (type === "click") return target.closest("button") ? () => target.dispatchEvent(new Event(type, manner)) : undefined;
  if (event instanceof KeyboardEvent) {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (!target.matches("[role=application]") || !PLOT_KEYS.test(key) || altKey || ctrlKey || metaKey) return undefined;
    event.preventDefault();
    return () => target.dispatchEvent(new KeyboardEvent(type, { ...manner, key, shiftKey }));
  }
  if (event instanceof PointerEvent) {
    const { pointerId, pointerType, isPrimary, button, shiftKey, offsetX, offsetY } = event;
    if (!target.matches(".plot, [type=range]") || (type === "pointermove" && !event.buttons)) return undefined;
    if (type === "pointerdown" && target.matches(".plot")) target.setPointerCapture(pointerId);
    return () => {
      const { left, top } = target.getBoundingClientRect();
      const place = { clientX: left + offsetX, clientY: top + offsetY };
      target.dispatchEvent(new PointerEvent(type, { ...manner, ...place, pointerId, pointerType, isPrimary, button, shiftKey }));
    };
  }
  const field = /** @type {HTMLInputElement} */ (target);
  const { value, selectionStart } = field;
  return () => {
    field.value = value;
    if (field.matches("[type=text]")) field.setSelectionRange(selectionStart, selectionStart);
    field.dispatchEvent(new Event(type, manner));
  };
}

export class WrittenFigure {
  /** @type {(() => unknown)[]} What the reader has done, in order. */
  #kept = [];
  #listening = new AbortController();
  #root;
  #note;
  #stills;

  /**
   * Moves the markup into the shadow tree, where a live figure has it, and out of its disabled fieldset.
   * @param {Element} root @param {ShadowRoot} shadow
   */
  constructor(root, shadow) {
    shadow.adoptedStyleSheets = [(styles ??= copyStyles())];
    shadow.append(root);
    this.#root = root;
    this.#note = /** @type {Element} */ (root.querySelector(".waiting > span"));
    this.#stills = [...root.querySelectorAll("picture")].map((still) => ({ still, plot: still.parentElement }));
    const hear = (/** @type {Event} */ event) => {
      const action = recording(event);
      // A finger that has only landed may be about to scroll.
      if (action && /^pointer(?!up)/.test(event.type)) this.#kept.push(action);
      else if (action) this.keep(action);
    };
    for (const kind of KINDS) root.addEventListener(kind, hear, { signal: this.#listening.signal });
  }

  /** Puts an action off until the figure is live, and says so. @param {() => unknown} action */
  keep(action) {
    this.#kept.push(action);
    if (this.#listening.signal.aborted || this.#root.hasAttribute("data-behind")) return;
    this.#root.setAttribute("data-behind", "");
    this.#note.textContent = "Still loading. Your change is kept.";
  }

  /** The live figure will have another scene than the still, so a click on the still would mean something else. */
  outdate() {
    this.#root.setAttribute("data-behind", "");
    this.#root.setAttribute("inert", "");
    this.#note.textContent = "Bringing back your figure…";
  }

  #stopWaiting() {
    this.#listening.abort();
    for (const name of ["data-behind", "inert"]) this.#root.removeAttribute(name);
  }

  /** The still stays, with the controls as it shows them. @param {string} reason */
  giveUp(reason) {
    this.#stopWaiting();
    for (const input of this.#root.querySelectorAll("input")) input.value = input.defaultValue;
    for (const control of this.#root.querySelectorAll("input, select, textarea, button")) control.setAttribute("disabled", "");
    this.#note.setAttribute("role", "alert");
    this.#note.textContent = reason;
  }

  /** @param {import("./engine/downhill.js").FigureState} state */
  async handOver(state) {
    const root = this.#root;
    this.#stopWaiting();
    // A figure out of sight will draw itself as it comes near, so its stills are never fetched.
    root.querySelectorAll(".waiting, .plot > :is(picture, img)").forEach((element) => element.remove());
    const isSeen = isInSight(root);
    if (isSeen || this.#kept.length) state.finish();
    this.#kept.forEach((action) => action());
    if (!isSeen) return;
    const shown = this.#stills.filter(({ still }) => still.querySelector("img")?.naturalWidth);
    shown.forEach(({ still, plot }) => plot?.append(still));
    // A still shows finished what workers may still be sharpening.
    await untilSharp(root, () => Boolean(state.left()));
    for (const { still } of shown) still.animate({ opacity: 0 }, FADE).finished.then(() => still.remove());
  }
}
