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

const frame = () => new Promise(requestAnimationFrame);

/** The whole module, once any opening figure has had the connection to itself and been drawn. */
export async function wholeInTurn() {
  if (document.querySelector("downhill-figure[opening]") && !document.hidden) {
    await opening().then(frame).then(frame).then(frame, () => {});
  }
  return whole();
}
