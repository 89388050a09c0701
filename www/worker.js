// Runs generated modules, a batch for each message and in order. See docs/contributing/jit.md.

/** @typedef {{ memory: WebAssembly.Memory, run: () => void }} Compiled */
/** @typedef {[module: WebAssembly.Module | undefined, tray: Float64Array<ArrayBuffer>, inputLength: number, outputLength: number]} Batch */

/** @type {Compiled} */
let compiled;

// A batch without a module is for the same one as the last.
onmessage = (/** @type {MessageEvent<Batch>} */ { data: [module, tray, inputLength, outputLength] }) => {
  if (module) {
    const imports = { Math: /** @type {WebAssembly.ModuleImports} */ (/** @type {unknown} */ (Math)) };
    compiled = /** @type {Compiled} */ (new WebAssembly.Instance(module, imports).exports);
  }
  const memory = new Float64Array(compiled.memory.buffer);
  memory.set(tray.subarray(0, inputLength));
  compiled.run();
  tray.set(memory.subarray(inputLength, inputLength + outputLength));
  postMessage(tray, { transfer: [tray.buffer] });
};

// Uncaught, this takes the worker out of the pool.
onmessageerror = () => {
  throw new Error("A module could not be sent to its worker.");
};

postMessage("ready");
