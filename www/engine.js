// Starts loading the WebAssembly module, which everything else waits for.

import load, * as engine from "./engine/downhill.js";

export const ready = load().then(() => engine);
// Each user of the module reports a failure in its own way.
ready.catch(() => {});
