// Loads the WebAssembly module.

/** @type {Promise<typeof import("./engine/downhill.js")> | undefined} */
let loading;

/** Loads on the first call. */
export const whole = () => (loading ??= import("./engine/downhill.js").then(async (engine) => (await engine.default(), engine)));
