// A lesson page's own controls: worked examples that set a figure, its captions, and answers.
// Only the reading of a typed number waits for the module.

import "./element.js";
import { call } from "./berths.js";
import { inStorage } from "./host.js";
import { loadForPage } from "./written.js";

/** @typedef {HTMLElement & { demonstrate(changes: string): Promise<void> }} Figure */

/** @param {HTMLElement} button */
function showExample(button) {
  const frame = /** @type {Element} */ (document.getElementById(button.dataset.figure ?? ""));
  const figure = /** @type {Figure} */ (frame.querySelector("downhill-figure"));
  // A figure whose module did not load says so itself.
  call(frame, button, () => figure.demonstrate(button.dataset.scene ?? "").catch(() => {}));
}

/** A figure holds a template for each of its captions, with the settings that it is true of. @param {Element} frame @param {string} scene */
function chooseCaption(frame, scene) {
  const settings = new URLSearchParams(scene);
  const holds = (/** @type {HTMLElement} */ template) =>
    [...new URLSearchParams(template.dataset.for)].every(([key, value]) => (settings.get(key) ?? "") === value);
  const [caption, text] = [frame.querySelector("figcaption"), [...frame.querySelectorAll("template")].find(holds)?.innerHTML];
  if (caption && text && caption.innerHTML !== text) caption.innerHTML = text;
}

/** @param {Element} group @returns {HTMLInputElement | null} */
const answerIn = (group) => group.querySelector("[type=text], :checked");

/** @param {Element} group @param {string} words @param {"right" | "wrong" | "open"} [outcome] */
function tell(group, words, outcome) {
  group.querySelector(".feedback")?.replaceChildren(words);
  if (outcome) group.setAttribute("data-outcome", outcome);
  else group.removeAttribute("data-outcome");
}

/** A form holds a template of feedback for the right answer, for each slip, and for anything else. @param {Element} form */
async function check(form) {
  const input = answerIn(form);
  if (!input) return tell(form, "Choose one of the answers.", "open");
  keep(input, true);
  const [answer, templates] = [input.value, [...form.querySelectorAll("template")]];
  const known = templates.flatMap((template) => template.dataset.for ?? []);
  let index = known.indexOf(answer);
  if (input.type === "text") {
    tell(form, "Still loading. Your answer is kept, and will be checked.");
    const engine = await loadForPage().catch(() => undefined);
    if (input.value !== answer) return;
    if (!engine) return tell(form, "This cannot be checked, because the page did not load fully. Reload it.", "open");
    try {
      index = engine.recogniseAnswer(answer, known) ?? known.length;
    } catch (reason) {
      return tell(form, String(reason), "open");
    }
  }
  tell(form, "", index === 0 ? "right" : "wrong");
  form.querySelector(".feedback")?.append(templates[index].content.cloneNode(true));
}

/** @param {HTMLInputElement} input */
const keyOf = (input) => `downhill.${location.pathname}.${input.name}`;

/** The tab keeps answers through a reload. @param {HTMLInputElement} input @param {boolean} isChecked */
const keep = (input, isChecked) => inStorage((storage) => storage.setItem(keyOf(input), `${isChecked} ${input.value}`));

/** Whatever the reader has entered since the page opened stays. @param {HTMLInputElement} input @param {Element} group */
function recall(input, group) {
  const [, isChecked, answer] = inStorage((storage) => storage.getItem(keyOf(input)))?.match(/^(\w+) (.*)/) ?? [];
  if (input.type === "text" && answer && !input.value) input.value = answer;
  else if (input.type === "radio" && input.value === answer && !answerIn(group)) input.checked = true;
  else return;
  if (isChecked === "true") void check(group);
}

for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("button.try, .answer button"))) {
  button.disabled = false;
  if (button.dataset.figure) button.addEventListener("click", () => showExample(button));
}

for (const frame of document.querySelectorAll("figure")) {
  const figure = /** @type {Element} */ (frame.querySelector("downhill-figure"));
  const link = (/** @type {string} */ scene) => figure.shadowRoot?.querySelector(".to-lab")?.setAttribute("href", `lab.html#${scene}`);
  const keys = [...figure.attributes].filter(({ name }) => !name.startsWith("data-"));
  link(keys.map(({ name, value }) => `${name}=${encodeURIComponent(value)}`).join("&"));
  frame.addEventListener("scenechange", (event) => {
    const { scene } = /** @type {CustomEvent} */ (event).detail;
    chooseCaption(frame, scene);
    link(scene);
  });
}

for (const group of document.querySelectorAll(".answer, .predict")) {
  group.addEventListener("submit", (event) => (event.preventDefault(), check(group)));
  group.addEventListener("input", ({ target }) => {
    keep(/** @type {HTMLInputElement} */ (target), false);
    tell(group, "");
  });
  group.querySelectorAll("input").forEach((input) => recall(input, group));
}
