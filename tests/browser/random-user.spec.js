// A seeded user who presses, drags and types at random. Set ACTIONS for a longer visit.

import { expect, test } from "./support.js";

const ACTIONS = Number(process.env.ACTIONS ?? 400);

/** Runs in the page. Gives whatever looked wrong, and the module's memory after each quarter. */
async function wander(actions) {
  const TEXTS = ["0", "-1", "1e308", "1e-320", "3", "0.4", "1,5", "", "<b>", "x^2+k y^2", "1/x", "ln(x y)", "|w|", "e^(x^2)", "sin(5x)cos(3y)", "7", "w^4-2w^2", "1, 2", "a*e^(b*x)"];
  let state = 20;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const fire = (element, ...kinds) => kinds.forEach((kind) => element.dispatchEvent(new Event(kind, { bubbles: true, composed: true })));
  const { memory } = await (await import("./engine/downhill.js")).default();
  const [faults, sizes] = [new Set(), []];
  // Values are patched by their place in the markup, so the parser must build just the tree that is written.
  const parser = Object.getOwnPropertyDescriptor(Element.prototype, "innerHTML");
  const outline = (markup) => markup.replace(/<(\w+)[^>]*\/>/g, "<$1></$1>").replace(/<(\/?\w+)[^>]*>|[^<]+/g, "<$1>");
  Object.defineProperty(HTMLTemplateElement.prototype, "innerHTML", {
    get: parser.get,
    set(markup) {
      parser.set.call(this, markup);
      if (outline(parser.get.call(this)) !== outline(markup)) faults.add(`The parser rearranged ${markup.slice(0, 300)}`);
    },
  });
  let host;
  for (let action = 1; action <= actions; action++) {
    if (action % 25 === 1) {
      host = pick([...document.querySelectorAll("downhill-figure")]);
      host.scrollIntoView();
      while (!host.shadowRoot?.querySelector("canvas")) await new Promise(requestAnimationFrame);
    }
    const root = host.shadowRoot;
    const controls = [...root.querySelectorAll("button[data-do], input:not([type=file]), select, .plot")];
    const control = pick(controls.filter((it) => !/export|lecture|present|question/i.test(`${it.dataset.do} ${it.value} ${it.ariaLabel} ${it.textContent}`)));
    if (control.matches(".plot")) {
      const { x, y, width, height } = control.getBoundingClientRect();
      for (const kind of ["pointerdown", "pointermove", "pointerup"]) {
        const at = { clientX: x + width * random(), clientY: y + height * random(), shiftKey: random() < 0.1 };
        control.dispatchEvent(new PointerEvent(kind, { ...at, isPrimary: true, bubbles: true, composed: true }));
      }
    } else if (control.matches("button")) {
      control.click();
    } else {
      if (control.matches("select")) control.value = pick(control.options).value;
      else control.value = control.type === "range" ? Number(control.min) + random() * (control.max - control.min) : pick(TEXTS);
      fire(control, "input", "change");
    }
    if (action % 4 === 0) await new Promise(requestAnimationFrame);
    const flaw = root.querySelector(".figure").innerHTML.match(/.{0,40}\b(NaN|inf|Infinity)\b/)?.[0];
    // A fit with no points has no landscape.
    const isBlank = !root.querySelector(".plot canvas") && !host.scene?.includes("&data=&");
    if (flaw || isBlank || !host.scene) faults.add(`${flaw ?? "A blank figure"} in ${host.scene?.slice(0, 300)}`);
    if (action % (actions / 4) === 0) sizes.push(memory.buffer.byteLength / 2 ** 20);
  }
  return { faults: [...faults], sizes };
}

const PAGES = ["index", "momentum", "sgd", "svm", "constraints", "kernels", "networks", "lab"].map((name) => `${name}.html`);
const MODES = ["f=x^2+y^2&constraints=x+y>=c", "points=0,0,-1;2,2,1;3,0,-1;1,3,1&kernel=rbf&c=1", "rows=moons(40)&layers=4&steps=60"];

for (const address of [...PAGES, ...MODES.map((scene) => `lab.html#${scene}`)]) {
  test(`${address} survives a random user`, async ({ page }) => {
    test.setTimeout(300 * ACTIONS);
    await page.goto(address);
    const { faults, sizes } = await page.evaluate(wander, ACTIONS);
    expect(faults).toEqual([]);
    expect(Math.max(...sizes), `megabytes: ${sizes}`).toBeLessThan(256);
    if (process.env.ACTIONS) console.log(address, "megabytes after each quarter:", sizes);
  });
}

for (const screen of ["", `#make=${encodeURIComponent("f=(x^2-1)^2+k y^2")}`, `#make=${encodeURIComponent("rows=moons(40)&layers=3&test=0.25&steps=20")}`]) {
  test(`practice.html${screen} survives a random user`, async ({ page }) => {
    test.setTimeout(300 * ACTIONS);
    await page.goto(`practice.html${screen}`);
    await page.locator(".practice a").first().waitFor();
    const faults = await page.evaluate(async (actions) => {
      const TEXTS = ["0", "-1", "1e308", "1/0", "2/3", "1,5", "", "<b>", "yes", "saddle", "(1, 2)", "sqrt(2)", "∞"];
      let state = 7;
      const pick = (list) => list[(state = (state * 48271) % 2147483647) % list.length];
      const [root, faults] = [document.querySelector(".practice"), new Set()];
      for (let action = 0; action < actions; action++) {
        const controls = [...root.querySelectorAll("a[href^='#'], button, input:not([type=file]), select, summary")];
        const control = pick(controls.filter((it) => it.checkVisibility() && !/copy|save|download|zip/i.test(it.textContent) && !(location.hash.startsWith("#make") && it.matches("a"))));
        if (control.matches("select, [type=text], [type=number]")) {
          control.value = control.options ? pick(control.options).value : pick(TEXTS);
          for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
          control.form?.requestSubmit();
        } else control.click();
        await new Promise(requestAnimationFrame);
        const flaw = root.innerText.match(/.{0,40}\b(NaN|inf|Infinity)\b/)?.[0];
        if (flaw || !root.querySelector("a, button")) faults.add(flaw ?? "A blank page");
      }
      return [...faults];
    }, ACTIONS);
    expect(faults).toEqual([]);
  });
}
