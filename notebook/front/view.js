// One display of a figure, in a cell's output.

import { createFigure, nextTask } from "./scenes.js";

/** @typedef {import("./protocol.d.ts").Settings} Settings */
/** @typedef {{ settings: Settings, link: string, isRefused: boolean }} Showing */

/** Turns the notebook's shortcuts off. It must be on the figure itself, since they match whatever has the focus. */
const NO_SHORTCUTS = { "data-lm-suppress-shortcuts": "true" };

/** Hands the notebook the shortcut that saves it, or the browser would offer to save the page. @param {HTMLElement} place */
function passOnSave(place) {
  const passOn = (/** @type {KeyboardEvent} */ event) => {
    if (event.target === place || !((event.ctrlKey || event.metaKey) && event.key === "s")) return;
    event.stopPropagation();
    if (!place.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  };
  place.addEventListener("keydown", passOn, { capture: true });
}

// JupyterLab hides the page while it changes the theme, which cancels the transition that a figure listens for.
new MutationObserver(() =>
  requestAnimationFrame(() => document.body.dispatchEvent(new TransitionEvent("transitionend", { propertyName: "color" }))),
).observe(document.body, { attributeFilter: ["data-jp-theme-name"] });

export class View {
  #place;
  #onMove;
  /** @type {import("./scenes.js").FigureElement | undefined} */
  #figure;
  #isFollowing = false;
  #hasMessage = false;

  /** @param {HTMLElement} place @param {(link: string) => void} onMove Hears the reader's changes. */
  constructor(place, onMove) {
    this.#place = place;
    this.#onMove = onMove;
    passOnSave(place);
  }

  /** @param {Showing} showing */
  async show({ settings, link, isRefused }) {
    const hadMessage = this.#hasMessage;
    this.#hasMessage = isRefused;
    const figure = this.#figure;
    if (!figure) return this.#create(settings);
    this.#isFollowing = true;
    for (const key of figure.getAttributeNames()) if (!(key in settings || key in NO_SHORTCUTS)) figure.removeAttribute(key);
    for (const [key, text] of Object.entries(settings)) if (figure.getAttribute(key) !== text) figure.setAttribute(key, text);
    await nextTask();
    // Changes made one by one can end elsewhere than the same keys given together.
    if (figure.scene !== link || isRefused || hadMessage) {
      // Taking a key away opens the scene afresh.
      figure.setAttribute("v", "1");
      figure.removeAttribute("v");
      await nextTask();
    }
    this.#isFollowing = false;
  }

  /** @param {Settings} settings */
  #create(settings) {
    const figure = (this.#figure = createFigure({ ...settings, ...NO_SHORTCUTS }));
    this.#place.replaceChildren(figure);
    figure.addEventListener("scenechange", (event) => this.#isFollowing || this.#onMove(/** @type {CustomEvent} */ (event).detail.scene));
  }
}
