// A figure's manners towards the page that it stands on, which may be anyone's.

/** These belong to the page wherever the focus is. A presenter's clicker sends the first two. */
const PAGE_KEYS = /^(PageUp|PageDown|Escape|Tab|F\d+)$/;

/** @type {[control: string, keys: RegExp][]} The keys that the browser gives to a control. The first match holds. */
const CONTROL_KEYS = [
  ["[type=range]", /^(Arrow\w+|Home|End)$/],
  ["button, summary, [type=checkbox], [type=file]", /^( |Enter)$/],
  ["input, select, textarea", /./],
  [".scroll", /^(Arrow\w+|Home|End| )$/],
];

/**
 * Keeps from the page the keys and touches that the figure uses. A slide deck would turn on them,
 * since all that it sees is an element that is not a field.
 * @param {HTMLElement} host
 */
export function keepInput(host) {
  /** @param {Event} event @param {string} selector */
  const isOn = (event, selector) => {
    const [target] = event.composedPath();
    return target instanceof Element && target.closest(selector)?.getRootNode() === host.shadowRoot;
  };
  /** @type {Set<string>} A key that went down unheard comes up unheard. */
  const taken = new Set();
  host.addEventListener("keydown", (event) => {
    const keys = CONTROL_KEYS.find(([control]) => isOn(event, control))?.[1];
    const isUsed = event.defaultPrevented || (keys?.test(event.key) && !PAGE_KEYS.test(event.key));
    taken[isUsed ? "add" : "delete"](event.code);
  });
  for (const kind of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    host.addEventListener(kind, (event) => taken.has(event.code) && event.stopPropagation());
  }
  for (const kind of ["pointerdown", "pointermove", "pointerup", "touchstart", "touchmove", "touchend", "wheel"]) {
    const keep = (/** @type {Event} */ event) => {
      const isTouch = kind.startsWith("touch") || (event instanceof PointerEvent && event.pointerType === "touch");
      if (isTouch ? isOn(event, ".plot, .scroll, [type=range]") : kind === "wheel" && event.defaultPrevented) event.stopPropagation();
    };
    host.addEventListener(kind, keep, { passive: true });
  }
}

/** @param {Element} element */
export function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * Undefined where the browser refuses storage.
 * @template T @param {(storage: Storage) => T} use @param {"sessionStorage" | "localStorage"} [kind]
 */
export function inStorage(use, kind = "sessionStorage") {
  try {
    return use(window[kind]);
  } catch {
    return undefined;
  }
}

/** @type {CanvasRenderingContext2D | null | undefined} */
let pixel;

/** @param {string[]} colours Laid one over another, from the bottom. */
function isLight(colours) {
  pixel ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pixel) return true;
  for (const colour of ["white", ...colours]) {
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128;
}

/** @param {Element} element @returns {Element | null | undefined} What it is drawn on, through shadow trees and frames. */
function ground(element) {
  const parent = element.assignedSlot ?? element.parentNode;
  if (parent === element.ownerDocument) return element.ownerDocument.defaultView?.frameElement;
  return parent instanceof ShadowRoot ? parent.host : /** @type {Element | null} */ (parent);
}

/** @param {Element} host */
function isOnLightPage(host) {
  const backgrounds = [];
  for (let element = ground(host); element; element = ground(element)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    backgrounds.unshift(backgroundColor);
    // An image cannot be read, but the text was chosen to stand out from it.
    if (backgroundImage !== "none") return !isLight([getComputedStyle(element).color]);
    if (backgroundColor.startsWith("rgb(")) return isLight(backgrounds);
  }
  return isLight([getComputedStyle(host, "::before").backgroundColor, ...backgrounds]);
}

/** Makes a figure light or dark, as the page behind it is. True if that changed it. @param {Element} host */
export function takeTheme(host) {
  const root = host.shadowRoot?.firstElementChild;
  return root?.hasAttribute("data-light") !== root?.toggleAttribute("data-light", isOnLightPage(host));
}

/** A shadow tree cannot declare fonts, so a page that lacks them is given them. */
export function lendFonts() {
  if ([...document.fonts].some((face) => face.family.includes("Downhill Sans"))) return;
  for (const [family, url, weight] of /** @type {const} */ ([
    ["Downhill Sans", new URL("fonts/sans.woff2", import.meta.url), "400"],
    ["Downhill Sans", new URL("fonts/sans-bold.woff2", import.meta.url), "600"],
    ["Downhill Serif", new URL("fonts/serif.woff2", import.meta.url), "400"],
  ])) {
    document.fonts.add(new FontFace(family, `url("${url}")`, { weight, display: "swap" }));
  }
}

/**
 * Puts words in the place of a figure. They bring their own style, since the figure's is in the module.
 * @param {ParentNode} place @param {string} words @param {string} style
 */
export function say(place, words, style) {
  const message = document.createElement("p");
  message.textContent = words;
  message.style.cssText = `margin: 0; padding: 1em; border-radius: 7px; font: 15px/1.5 "Downhill Sans", system-ui, sans-serif; ${style}`;
  place.replaceChildren(message);
  return message;
}

/** @param {unknown} error */
function causeOf(error) {
  const kind = error instanceof Error && error.name;
  if (kind === "LinkError") return "it was updated while this page was loading. Reload the page.";
  const isAble = kind !== "CompileError" && "WebAssembly" in window && "adoptedStyleSheets" in document;
  const cause = isAble ? "its WebAssembly did not load. Reload the page." : "this browser is too old, or WebAssembly is forbidden here.";
  return `${cause} It needs Safari 16.4, Chrome 111, Firefox 121 or later.`;
}

/** Tells the console, and gives the words for the reader. @param {unknown} error */
export function explain(error) {
  console.error(error);
  return `Downhill could not start, because ${causeOf(error)}`;
}

/** @param {ParentNode} place @param {unknown} error */
export function reportFailure(place, error) {
  say(place, explain(error), "border: 1px solid").setAttribute("role", "alert");
}
