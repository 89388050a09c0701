// Loads the WebAssembly modules. A lesson's first figure runs on a small one, so that it starts
// soon. Everything else needs the whole one.

/** @typedef {typeof import("./engine/downhill.js")} Engine */

/**
 * @param {() => Promise<Engine>} load
 * @returns {() => Promise<Engine>} Loads on the first call.
 */
function once(load) {
  /** @type {Promise<Engine> | undefined} */
  let loading;
  return () => (loading ??= load().then(async (engine) => (await engine.default(), engine)));
}

export const whole = once(() => import("./engine/downhill.js"));
export const opening = once(() => import(new URL("./engine/opening.js", import.meta.url).href));

const PATIENCE = 2000;

/** Ends the wait of `wholeInTurn`. */
export let hurry = () => {};
const hurried = new Promise((resolve) => (hurry = () => resolve(undefined)));

/** The whole module, once it is wanted or an opening figure has had the connection to itself. */
export function wholeInTurn() {
  if (!document.querySelector("downhill-figure[opening]")) return whole();
  opening().then(() => setTimeout(hurry, PATIENCE), hurry);
  addEventListener("scroll", hurry, { once: true });
  return hurried.then(whole);
}
