// Keeps one of Python's figures and its views on the same scene.

import { load } from "../../www/engine.js";
import { open, readLink, workOut } from "./scenes.js";
import { View } from "./view.js";

/** @typedef {import("./protocol.d.ts").Model} Model */
/** @typedef {import("./protocol.d.ts").Settings} Settings */
/** @typedef {import("./view.js").Showing & { id: string, revision: string }} Present */

/** Bytes. Jupyter's server hangs up on a message of more than 10 MB. */
const PIECE = 2 ** 22;
/** Characters. */
const LONG_TEXT = 10_000;

/** `crypto.randomUUID` is missing on a server without HTTPS. */
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {Settings} scene @param {(key: string) => boolean} isKnown */
const abridge = (scene, isKnown) =>
  Object.fromEntries(Object.entries(scene).map(([key, text]) => [key, text.length > LONG_TEXT && isKnown(key) ? null : text]));

export class Session {
  #model;
  #signal;
  /** Begins the id of each change that a reader makes on this page. */
  #author = newId();
  /** @type {Set<View>} */
  #views = new Set();
  /** @type {Present | undefined} */
  #present;
  /** Views change one at a time, in this queue. */
  #queue = Promise.resolve();

  /** @param {Model} model @param {AbortSignal} signal */
  static async start(model, signal) {
    await load();
    return new Session(model, signal);
  }

  /** @param {Model} model @param {AbortSignal} signal */
  constructor(model, signal) {
    this.#model = model;
    this.#signal = signal;
    const follow = () => this.#inTurn(() => this.#follow());
    model.on("change:_request", follow);
    follow();
  }

  /** @param {HTMLElement} place @param {AbortSignal} signal */
  addView(place, signal) {
    if (signal.aborted) return;
    const view = new View(place, (link) => this.#noteMove(view, link));
    signal.addEventListener("abort", () => this.#views.delete(view));
    this.#views.add(view);
    if (this.#present) this.#inTurn(async () => this.#present && view.show(this.#present));
  }

  /** @param {() => Promise<void>} job */
  #inTurn(job) {
    this.#queue = this.#queue.then(job).catch(reportError);
  }

  /** Opens Python's latest request. Any that came while another was opening are passed over. */
  async #follow() {
    const { id, revision, settings: others } = this.#model.get("_request");
    if (!id || id === this.#present?.id || id.startsWith(this.#author) || this.#signal.aborted) return;
    const settings = { ...this.#model.get("_tables"), ...others };
    const { link, refusals } = await open(settings);
    const present = (this.#present = { id, revision, settings, link, isRefused: refusals.length > 0 });
    const isGiven = (/** @type {string} */ key) => settings[key]?.length > LONG_TEXT && !present.isRefused;
    this.#send({ kind: "opened", id, scene: abridge(readLink(link), isGiven), refusals });
    await this.#show(present);
    if (!present.isRefused) void this.#sendNumbers(present);
  }

  /** @param {View} moved @param {string} link */
  #noteMove(moved, link) {
    const before = this.#present;
    if (!before || link === before.link) return;
    const [settings, old] = [readLink(link), readLink(before.link)];
    const present = (this.#present = { id: `${this.#author}-${newId()}`, revision: before.revision, settings, link, isRefused: false });
    const isKept = (/** @type {string} */ key) => settings[key] === old[key] && before.settings[key]?.length > LONG_TEXT && !before.isRefused;
    this.#send({ kind: "moved", id: present.id, revision: present.revision, scene: abridge(settings, isKept) });
    this.#inTurn(() => this.#show(present, moved));
    void this.#sendNumbers(present);
  }

  /** @param {Present} present @param {View} [source] The view that shows it already. */
  async #show(present, source) {
    for (const view of this.#views) if (view !== source && present === this.#present) await view.show(present);
  }

  /** @param {Present} present */
  async #sendNumbers(present) {
    const isWanted = () => present === this.#present && present.revision === this.#model.get("_request").revision && !this.#signal.aborted;
    const outcome = await workOut(present.link, isWanted);
    if (outcome) this.#send({ kind: "numbers", id: present.id, ...outcome });
  }

  /** @param {import("./protocol.d.ts").Message} message */
  #send(message) {
    const [bytes, letter] = [new TextEncoder().encode(JSON.stringify(message)), newId()];
    for (let from = 0; from < bytes.length; from += PIECE) {
      this.#model.send({ letter, isLast: from + PIECE >= bytes.length }, undefined, [bytes.slice(from, from + PIECE).buffer]);
    }
  }
}
