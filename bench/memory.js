// Whether memory stays level through ten minutes of dragging and retyping in the lab.

const MINUTES = 10;

/** One minute's use. Runs in the page. @param {Element} host */
async function use(host) {
  const FORMULAS = ["(x^2+y-11)^2+(x+y^2-7)^2", "sin(3x)cos(2y)+x^2/5", "w^4-2w^2", "ln(x^2+y^2)+x"];
  /** @type {(selector: string) => HTMLInputElement} */
  const find = (selector) => /** @type {HTMLInputElement} */ (host.shadowRoot?.querySelector(selector));
  /** @type {(input: HTMLInputElement, value: string | number, kind?: string) => Promise<number>} */
  const set = (input, value, kind = "input") => {
    input.value = String(value);
    input.dispatchEvent(new Event(kind, { bubbles: true }));
    return new Promise(requestAnimationFrame);
  };
  for (const end = performance.now() + 60_000; performance.now() < end; ) {
    // The constant makes each formula new, so that no cache can answer.
    const formula = `${FORMULAS[Math.floor(Math.random() * FORMULAS.length)]}+${Math.random().toFixed(4)}`;
    for (let length = 1; length <= formula.length; length++) await set(find(".objective"), formula.slice(0, length));
    await set(find(".objective"), formula, "change");
    const [slider, plot] = [find("[data-do=slide-rate]"), find(".stage .plot")];
    for (let move = 1; move <= 40; move++) await set(slider, (Number(slider.max) * move) / 50);
    const { x, y, width, height } = plot.getBoundingClientRect();
    for (const kind of ["pointerdown", ...Array(40).fill("pointermove"), "pointerup"]) {
      const at = { clientX: x + width * Math.random(), clientY: y + height * Math.random() };
      plot.dispatchEvent(new PointerEvent(kind, { ...at, isPrimary: true, bubbles: true }));
      await new Promise(requestAnimationFrame);
    }
    await new Promise((resume) => setTimeout(resume, 500));
  }
}

/** @param {import("@playwright/test").Page} page */
export async function memory(page) {
  await page.goto("/lab.html#f=x^2+3y^2&show=basins,rates,surface,stationary");
  await page.locator("canvas").first().waitFor();
  const session = await page.context().newCDPSession(page);
  const rows = [];
  for (let minute = 1; minute <= MINUTES; minute++) {
    await page.locator("downhill-figure").evaluate(use);
    await session.send("HeapProfiler.collectGarbage");
    const module = await page.evaluate(async (path) => (await (await import(path)).default()).memory.buffer.byteLength, "/engine/downhill.js");
    const [heap, { nodes, jsEventListeners }] = [await session.send("Runtime.getHeapUsage"), await session.send("Memory.getDOMCounters")];
    const [wasm, script] = [module, heap.usedSize].map((bytes) => (bytes / 2 ** 20).toFixed(1));
    rows.push({ minute, "module, MB": wasm, "script, MB": script, nodes, listeners: jsEventListeners });
  }
  return rows;
}
