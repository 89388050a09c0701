// Runs a figure's errands with a copy of the page's own module, one for each message.
// The messages are those of worker.js.

/** @typedef {{ memory: WebAssembly.Memory, errand_tray: (length: number) => number, run_errand: () => void }} Engine */

/** @type {Engine} */
let engine;

// An errand is plain arithmetic. Whatever is uncaught here takes the worker out of the pool.
const absent = () => {
  throw new Error("A worker has no page.");
};

/** @param {WebAssembly.Module} module */
function start(module) {
  const stubs = new Proxy({}, { get: () => absent });
  const imports = Object.fromEntries(WebAssembly.Module.imports(module).map((it) => [it.module, stubs]));
  return /** @type {Engine} */ (new WebAssembly.Instance(module, imports).exports);
}

onmessage = (/** @type {MessageEvent<Batch>} */ { data: [module, tray, inputLength, outputLength] }) => {
  if (module) engine = start(module);
  // Each call may grow the memory, which replaces its buffer.
  const input = engine.errand_tray(inputLength);
  new Float64Array(engine.memory.buffer, input).set(tray.subarray(0, inputLength));
  engine.run_errand();
  const output = engine.errand_tray(outputLength);
  tray.set(new Float64Array(engine.memory.buffer, output, outputLength));
  postMessage(tray, { transfer: [tray.buffer] });
};

onmessageerror = absent;

postMessage("ready");
