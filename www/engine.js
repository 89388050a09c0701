// Loads the WebAssembly modules: the whole one, and a lesson's, which has only that lesson's topics.

/** @typedef {typeof import("./engine/downhill.js")} Engine */

/** @type {Map<string | undefined, Promise<Engine>>} */
const engines = new Map();

/** Loads on the first call. @param {string} [address] Of a lesson's own module. */
export function load(address) {
  const start = async () => {
    const engine = await (address ? import(address) : import("./engine/downhill.js"));
    await engine.default();
    return engine;
  };
  const engine = engines.get(address) ?? start();
  engines.set(address, engine);
  return /** @type {Promise<Engine>} */ (engine);
}
