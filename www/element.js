// <downhill-figure>. A custom element must be a JavaScript class, and this one only passes on to
// Rust what the browser tells it.

import { whole } from "./engine.js";
import { keepInput, lendFonts, reportFailure, say, takeTheme } from "./host.js";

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

const sizes = new ResizeObserver((entries) => entries.forEach((entry) => states.get(entry.target)?.refit()));

/** @param {"refit" | "redraw" | "finish" | "navigate"} method */
const tellAll = (method) => () => states.forEach((state) => state[method]());
addEventListener("resize", tellAll("refit"));
addEventListener("hashchange", tellAll("navigate"));
document.fonts.addEventListener("loadingdone", tellAll("redraw"));

function print() {
  states.forEach((state) => state.finish());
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

/**
 * A lesson's figures outlive a reload of their tab, where the browser allows storage.
 * @template T @param {Element} host @param {(key: string) => T} use
 */
function inStorage(host, use) {
  const name = host.getAttribute("data-kept");
  try {
    return name ? use(`downhill.${location.pathname}.figure.${name}`) : undefined;
  } catch {
    return undefined;
  }
}

// A phone may discard a hidden tab with no further word.
for (const kind of ["pagehide", "visibilitychange"]) {
  addEventListener(kind, () => states.forEach((state, host) => inStorage(host, (key) => sessionStorage.setItem(key, state.left() ?? ""))));
}

/** @type {CSSStyleSheet | undefined} Serves until the whole module brings the figure's own. */
let pageStyles;

function copyPageStyles() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync([...(document.styleSheets[0]?.cssRules ?? [])].map((rule) => rule.cssText).join(""));
  return sheet;
}

class DownhillFigure extends HTMLElement {
  /** @type {string | undefined} The scene that it had when it left the page. */
  #parked;

  constructor() {
    super();
    keepInput(this);
    new MutationObserver(async (changes) => {
      const names = changes.map((change) => change.attributeName ?? "");
      this.#parked = undefined;
      if (names.length) await whole();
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
  }

  async connectedCallback() {
    const shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    try {
      // Markup that the site wrote ahead moves in at once, so every figure has one shape of tree.
      const written = this.querySelector(":scope > .figure");
      if (written) {
        shadow.adoptedStyleSheets = [(pageStyles ??= copyPageStyles())];
        shadow.append(written);
      }
      // A usual figure's room is kept, since a slide deck centres its slide only once.
      if (!shadow.hasChildNodes()) say(shadow, "Loading the figure…", "display: grid; place-content: center; min-height: 480px");
      nearness.observe(this);
      const kept = inStorage(this, (key) => sessionStorage.getItem(key)) || undefined;
      const engine = await whole();
      if (!this.isConnected || states.has(this)) return;
      shadow.querySelector(":host > p")?.remove();
      states.set(this, new engine.FigureState(this, this.#parked ?? kept));
    } catch (error) {
      return reportFailure(shadow, error);
    }
    takeTheme(this);
    // Observing afresh reports where the element is now.
    nearness.unobserve(this);
    nearness.observe(this);
    sizes.observe(this);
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
      sizes.unobserve(this);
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
    await whole();
    states.get(this)?.demonstrate(changes);
  }
}

if (!customElements.get("downhill-figure")) {
  customElements.define("downhill-figure", DownhillFigure);
}
