// Runs generated kernels, a batch for each message and in order. See docs/kernels.md.

/** @typedef {{ memory: WebAssembly.Memory, run: () => void }} Kernel */
/** @typedef {[module: WebAssembly.Module | undefined, tray: Float64Array<ArrayBuffer>, inputLength: number, outputLength: number]} Batch */

/** @type {Kernel} */
let kernel;

// A batch without a module is for the same kernel as the last.
onmessage = (/** @type {MessageEvent<Batch>} */ { data: [module, tray, inputLength, outputLength] }) => {
  if (module) {
    const imports = { Math: /** @type {WebAssembly.ModuleImports} */ (/** @type {unknown} */ (Math)) };
    kernel = /** @type {Kernel} */ (new WebAssembly.Instance(module, imports).exports);
  }
  const memory = new Float64Array(kernel.memory.buffer);
  memory.set(tray.subarray(0, inputLength));
  kernel.run();
  tray.set(memory.subarray(inputLength, inputLength + outputLength));
  postMessage(tray, { transfer: [tray.buffer] });
};

// Uncaught, this takes the worker out of the pool.
onmessageerror = () => {
  throw new Error("A kernel could not be sent to its worker.");
};

postMessage("ready");
