// What must hold of a figure after anything that a reader does.

import { fateFaults } from "./fate-legend.js";
import { expect } from "./support.js";

/** Runs in the page: the scene, and all that the figure shows of it in words and controls. */
function read(host) {
  const root = host.shadowRoot;
  const controls = [...root.querySelectorAll("input:not([type=file]), select")];
  const shown = (part) => !part.matches("[data-part=alert], [data-part=rate], [data-part=basins], [data-part=fates], [data-part=speeds], [data-part=rates]");
  const words = (part) => {
    const copy = part.cloneNode(true);
    copy.querySelectorAll(".toast, .outcome").forEach((passing) => passing.remove());
    return copy.textContent;
  };
  return {
    scene: host.scene,
    fields: controls.map((it) => `${it.ariaLabel}: ${it.value} of ${it.max ?? ""} ${it.ariaInvalid ?? ""}`),
    // The parts left out sharpen over time, or are messages that pass.
    parts: [...root.querySelectorAll("[data-part]")].filter(shown).map(words).filter(Boolean),
    switches: [...root.querySelectorAll("[aria-pressed=true], [aria-expanded=true]")].map((it) => it.ariaLabel ?? it.textContent),
  };
}

export const screenOf = (figure) => figure.root.evaluate(read);

/** The part of the screen that undo answers for: folds, and fields inside them, stay as the reader has them. */
export async function documentOf(figure) {
  const { scene, fields } = await screenOf(figure);
  return { scene, fields: fields.filter((field) => !/ of point |^Title|^Name/.test(field)) };
}

/** Runs in the page: each control that shows something other than the value in use, unmarked. */
function falseFields(host) {
  const root = host.shadowRoot;
  const scene = new URLSearchParams(host.scene.replaceAll("+", "%2B"));
  const numbers = (text) => text.split(/[,;]/).map((part) => part.split("/").map(Number).reduce((a, b) => a / b));
  const inUse = (verb) => {
    const [name, index] = verb.split(".");
    const constants = scene.get("constants")?.split(",").map((pair) => pair.split(":")[1]);
    const others = {
      "slide-rate": () => scene.get("rate"),
      "type-constant": () => constants[index],
      entry: () => scene.get("matrix").split(",")[index],
      cell: () => scene.get("points").split(";")[index >> 1].split(",")[index & 1],
      seed: () => scene.get("seed") ?? "0",
      test: () => scene.get("test") ?? "0",
      batch: () => scene.get("batch") ?? "all",
      schedule: () => scene.get("schedule") ?? "none",
      noise: () => scene.get("noise") ?? "0",
      "choose-rule": () => scene.get("optimizer")?.split("(")[0] ?? "gd",
    };
    return others[name]?.() ?? (["f", "model", "rate", "start", "steps"].includes(name) ? scene.get(name) : undefined);
  };
  const isFalse = (control) => {
    if (control.ariaInvalid === "true") return !root.querySelector("[role=alert]")?.textContent;
    if (control.matches("select") && (control.selectedIndex < 0 || control.value !== control.dataset.value)) return true;
    const value = control.matches("[type=range]:not([data-do=slide-rate])") ? undefined : inUse(control.dataset.do);
    if (value === undefined) return control.matches("[type=text]") && control.value !== control.defaultValue;
    const isNear = (number, at) => Math.abs(number - numbers(value)[at]) <= 1e-9 * Math.abs(number) + (control.max || 0) * 1e-9;
    return control.value.trim() !== value && !numbers(control.value).every(isNear);
  };
  return [...root.querySelectorAll("input[data-do], select")].filter(isFalse).map((it) => `${it.ariaLabel}: ${it.value}`);
}

export async function expectTrueFields(figure) {
  expect(await figure.root.evaluate(falseFields), "fields that are not in use").toEqual([]);
}

/** Runs in the page: how the verdict differs from the slider's word for it, and from the loss plot. */
function verdictFaults(host) {
  const part = (name, selector) => host.shadowRoot.querySelector(`[data-part=${name}] ${selector}`);
  const [status, faults] = [part("verdict", "[role=status]"), []];
  if (!status) return faults;
  const zone = part("rate", "[type=range]")?.ariaValueText.split(", ")[1];
  if (zone && zone !== status.className) faults.push(`The slider says ${zone}`);
  const told = status.textContent.match(/^After ([\d,]+) steps?\b/)?.[1].replaceAll(",", "");
  const drawn = part("transport", "[type=range]")?.max;
  if (told && drawn && told !== drawn) faults.push(`${drawn} steps are drawn`);
  const number = (text) => Number(text.replace(" × 10", "e").normalize("NFKD").replaceAll("−", "-"));
  const [first, last] = part("loss", ".plot")?.ariaLabel.match(/from (.*) to (.*)/)?.slice(1).map(number) ?? [];
  const hasSoared = last - first > 1e6 * Math.max(1, Math.abs(first));
  if (hasSoared && !told && ["direct", "overshooting"].includes(status.className) && !/maximum|saddle/.test(status.textContent)) {
    faults.push(`The loss goes from ${first} to ${last}`);
  }
  if (status.className === "unknown" && !told && drawn > 0) faults.push("An unknown end must begin with the steps on show");
  return faults.map((fault) => `${fault}: ${status.textContent} ${host.scene}`);
}

export async function expectTrueVerdict(figure) {
  expect(await figure.root.evaluate(verdictFaults)).toEqual([]);
}

export async function expectTrueFateMap(figure) {
  expect(await figure.root.evaluate(fateFaults)).toEqual([]);
}
