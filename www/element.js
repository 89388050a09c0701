// <downhill-figure>. A custom element must be a JavaScript class, and this one only passes on to
// Rust what the browser tells it.

import { load } from "./engine.js";
import { explain, inStorage, keepInput, lendFonts, reportFailure, say, takeTheme } from "./host.js";
import { WrittenFigure, loadForPage, untilSharp } from "./written.js";

/** @typedef {import("./engine/downhill.js").FigureState} FigureState */

/** @type {Map<Element, FigureState>} */
const states = new Map();

/** @type {Set<Element>} */
const far = new Set();

/** @param {Element} host @param {boolean} isAside */
const setAside = (host, isAside) => host.shadowRoot?.firstElementChild?.toggleAttribute("data-aside", isAside);

const nearness = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      far[isIntersecting ? "delete" : "add"](target);
      setAside(target, false);
      // A figure that was hidden has not heard of changes of theme.
      if (isIntersecting) followTheme(target);
      states.get(target)?.setNear(isIntersecting);
      // A figure has no rooms until it has started.
      if (isIntersecting) watchSize(target, "observe");
    }
  },
  { rootMargin: "300px" },
);

/** Milliseconds after the last move. */
const IN_USE = 1000;
/** @type {number | undefined} */
let useEnding;

// Chromium without a GPU copies every far canvas at each frame, which can be half of the frame. They
// are hidden only while a figure is in use, so that a capture of the whole page still has them.
function noteUse() {
  far.forEach((host) => setAside(host, true));
  clearTimeout(useEnding);
  useEnding = window.setTimeout(() => far.forEach((host) => setAside(host, false)), IN_USE);
}

/** A figure's plots share what its readings leave, so these can change size while the figure does not. */
const ROOMS = ".stage, .plots, .twin";

const sizes = new ResizeObserver((entries) => {
  const hosts = new Set(entries.map(({ target }) => /** @type {ShadowRoot} */ (target.getRootNode()).host));
  hosts.forEach((host) => states.get(host)?.refit());
});

/** @param {Element} host @param {"observe" | "unobserve"} how */
function watchSize(host, how) {
  const root = host.shadowRoot?.firstElementChild;
  if (root) [root, ...root.querySelectorAll(ROOMS)].forEach((room) => sizes[how](room));
}

/** @param {"refit" | "redraw" | "navigate"} method */
const tellAll = (method) => () => states.forEach((state) => state[method]());
addEventListener("resize", tellAll("refit"));
addEventListener("hashchange", tellAll("navigate"));
document.fonts.addEventListener("loadingdone", tellAll("redraw"));

function print() {
  states.forEach((state, host) => {
    // Chromium blanks a bitmap that keeps its size with a rectangle, which it prints as a white hole.
    host.shadowRoot?.querySelectorAll("canvas").forEach((canvas) => (canvas.width = 0));
    state.finish();
  });
}
addEventListener("beforeprint", print);
matchMedia("print").addEventListener("change", print);

/** @param {Element} host */
function followTheme(host) {
  if (states.has(host) && takeTheme(host)) states.get(host)?.refit();
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => states.forEach((_, host) => followTheme(host)));
// A page that changes its theme may fade its background in, or start the transition in host.css.
addEventListener("transitionend", ({ target, propertyName }) => {
  if (!(target instanceof Node && propertyName.endsWith("color"))) return;
  states.forEach((_, host) => target.contains(host) && followTheme(host));
}, { capture: true });

lendFonts();

/** A lesson's figures have a name, under which they outlive a reload of their tab. @param {Element} host */
function storageKey(host) {
  const name = host.getAttribute("data-kept");
  return name && `downhill.${location.pathname}.figure.${name}`;
}

// A phone may discard a hidden tab with no further word.
for (const kind of ["pagehide", "visibilitychange"]) {
  addEventListener(kind, () => {
    for (const [host, state] of states) {
      const key = storageKey(host);
      if (key) inStorage((storage) => storage.setItem(key, state.left() ?? ""));
    }
  });
}

class DownhillFigure extends HTMLElement {
  /** @type {string | undefined} The scene that it had when it left the page. */
  #parked;
  /** @type {WrittenFigure | undefined} What stands in for a lesson's figure until it is live. */
  #written;
  #load = load;

  constructor() {
    super();
    keepInput(this);
    new MutationObserver(async (changes) => {
      const names = changes.map((change) => change.attributeName ?? "");
      this.#parked = undefined;
      if (names.length) await this.#load();
      names.forEach((name) => states.get(this)?.follow(name));
    }).observe(this, { attributes: true });
    for (const kind of ["pointerdown", "keydown", "input", "click"]) {
      const wake = () => {
        states.get(this)?.setNear(true);
        noteUse();
        setAside(this, false);
      };
      this.addEventListener(kind, wake, { capture: true });
    }
    this.addEventListener("pointermove", (event) => event.buttons && noteUse());
    const catchExport = (/** @type {Event} */ event) => {
      const [button] = event.composedPath();
      if (this.#load !== loadForPage || !(button instanceof HTMLElement && button.matches("[data-do^=save-]"))) return;
      event.stopPropagation();
      void this.#exportFromWhole(button);
    };
    this.addEventListener("click", catchExport, { capture: true });
  }

  /** A lesson's module lacks the export formats, so its figure moves to the whole one. @param {HTMLElement} button */
  async #exportFromWhole(button) {
    const note = Object.assign(document.createElement("p"), { className: "note wait", role: "alert", textContent: "Loading the formats…" });
    button.parentElement?.querySelector(".wait")?.remove();
    button.parentElement?.append(note);
    const engine = await load().catch(() => void (note.textContent = "The formats did not load. Reload the page."));
    let state = states.get(this);
    if (!engine || !state) return;
    note.remove();
    this.#load = load;
    if (!(state instanceof engine.FigureState)) {
      const lesser = /** @type {FigureState} */ (state);
      const left = lesser.left();
      lesser.free();
      states.set(this, (state = new engine.FigureState(this, left)));
      state.setNear(true);
    }
    state.finish();
    await untilSharp(/** @type {ShadowRoot} */ (this.shadowRoot));
    const twin = `[data-do="${button.dataset.do}"]`;
    /** @type {HTMLElement | null | undefined} */ (button.isConnected ? button : this.shadowRoot?.querySelector(twin))?.click();
  }

  async connectedCallback() {
    const shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    try {
      const markup = this.querySelector(":scope > fieldset > .figure");
      if (markup) [this.#written, this.#load] = [new WrittenFigure(markup, shadow), loadForPage];
      // A usual figure's room is kept, since a slide deck centres its slide only once.
      if (!shadow.hasChildNodes()) say(shadow, "Loading the figure…", "display: grid; place-content: center; min-height: 480px");
      const key = storageKey(this);
      const kept = (key && inStorage((storage) => storage.getItem(key))) || undefined;
      if (kept) this.#written?.outdate();
      const engine = await this.#load();
      if (!this.isConnected || states.has(this)) return;
      shadow.querySelector(":host > p")?.remove();
      const state = new engine.FigureState(this, this.#parked ?? kept ?? this.dataset.left);
      states.set(this, state);
      takeTheme(this);
      void this.#written?.handOver(state);
      this.#written = undefined;
    } catch (error) {
      return this.#written ? this.#written.giveUp(explain(error)) : reportFailure(shadow, error);
    }
    nearness.observe(this);
    watchSize(this, "observe");
    if (matchMedia("print").matches) states.get(this)?.finish();
  }

  async disconnectedCallback() {
    // An element that is only being moved is back by the next microtask.
    await Promise.resolve();
    const state = states.get(this);
    if (state && !this.isConnected) {
      this.#parked = state.scene();
      nearness.unobserve(this);
      far.delete(this);
      watchSize(this, "unobserve");
      states.delete(this);
      state.free();
    }
  }

  get scene() {
    const state = states.get(this);
    state?.start();
    return state?.scene() ?? this.#parked;
  }

  /** @param {string} changes */
  async demonstrate(changes) {
    const show = () => states.get(this)?.demonstrate(changes);
    const written = this.#written;
    written?.keep(show);
    await this.#load();
    if (!written) show();
  }
}

if (!customElements.get("downhill-figure")) {
  customElements.define("downhill-figure", DownhillFigure);
}
