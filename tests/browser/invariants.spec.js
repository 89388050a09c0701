// A seeded user with a real mouse, keyboard and finger, and what must hold after all that it does.
// Set ACTIONS for a longer visit, and SEED for another.

import { documentOf, expectTrueFateMap, expectTrueFields, expectTrueVerdict, screenOf } from "./invariants.js";
import { Figure, PHONE, expect, frames, spot, swipe, test } from "./support.js";

const ACTIONS = Number(process.env.ACTIONS ?? 60);
const FORMULAS = ["x^2+k y^2", "w^4-2w^2", "(x-1)^2 + 3(y", "ln(1+x^2)", "|w|", "sin(3x)+y^2", "x y e^(-x^2-y^2)", ""];
const MODELS = ["a*e^(b*x)", "a*x+b+c", "a*x^2+b", "a*("];
const NUMBERS = ["0.25", "3", "40", "1/3", "-0.5", "abc", "1, 2", "0.90", ""];
const FILES = [
  "x,y\n1,2\n2,4.5\n3,5\n",
  "wing,mass,beak,kind\n1,2,9,owl\n2,3,8,owl\n3,7,7,jay\n4,8,5,jay\n5,9,1,jay\n",
  "Month,Sales\nJan,3\nFeb,5\nMar,4\n",
  "v=1&f=x^4%2By^2&start=1,1&rate=0.1",
  "v=1&data=1,3;2",
];
/** These leave the figure, or are the business of other tests. */
const AVOIDED = /^(export|embed|lecture|make-question|pan|play|undo|redo)$/;

class User {
  constructor(page, seed, hasFinger) {
    Object.assign(this, { page, seed, hasFinger, diary: [], seen: [] });
  }

  random() {
    return (this.seed = (this.seed * 48271) % 2147483647) / 2147483647;
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  async visit(index) {
    this.index = index;
    this.figure = new Figure(this.page.locator("downhill-figure").nth(index));
    await this.figure.root.evaluate((host) => host.scrollIntoView({ behavior: "instant" }));
    await expect(this.figure.root.locator(".figure:not([inert]) .voice")).toBeAttached();
    await this.rest();
  }

  /** Waits until no table is being read, and no run is under way. */
  async rest() {
    await frames(this.page);
    await expect(this.figure.root.locator("progress, [role=status][aria-busy]")).toHaveCount(0);
  }

  /** One of the controls on show that match, if there is one. */
  async choose(selector) {
    const all = this.figure.root.locator(selector);
    const open = await all.evaluateAll(
      (all, avoided) => all.flatMap((it, index) => (it.checkVisibility() && !it.matches(":disabled, [aria-disabled]") && ![it.dataset.do, it.value].some((word) => avoided.test(word)) ? [index] : [])),
      AVOIDED,
    );
    if (open.length === 0) return undefined;
    const control = all.nth(this.pick(open));
    this.diary.push(await control.evaluate((it) => (it.scrollIntoView({ block: "center", behavior: "instant" }), it.ariaLabel?.slice(0, 30) ?? it.textContent)));
    return control;
  }

  async place(selector) {
    const control = await this.choose(selector);
    return control && spot(control, 0.05 + 0.9 * this.random(), 0.1 + 0.7 * this.random());
  }

  async press() {
    await (await this.choose("button[data-do]"))?.click();
  }

  /** Leaves the text unconfirmed half of the time. */
  async type() {
    const field = await this.choose("input[type=text]");
    if (!field) return;
    const text = this.pick({ f: FORMULAS, model: MODELS }[await field.getAttribute("data-do")] ?? NUMBERS);
    this.diary.push(text);
    await field.clear();
    await this.page.keyboard.type(text);
    if (this.random() < 0.5) return;
    await this.page.keyboard.press(this.pick(["Enter", "Enter", "Tab", "Escape"]));
  }

  async select() {
    const menu = await this.choose("select");
    await menu?.focus();
    await menu?.selectOption({ index: Math.floor(this.random() * (await menu.locator("option").count())) });
  }

  async drag() {
    const from = await this.place(".plot, [type=range]");
    if (!from) return;
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    if (this.random() < 0.6) await this.page.mouse.move(from.x + 60 * this.random() - 30, from.y + 9, { steps: 2 });
    await this.page.mouse.up();
  }

  async wheel() {
    const at = await this.place(".stage .plot");
    if (!at) return;
    await this.page.mouse.move(at.x, at.y);
    await this.page.keyboard.down("Control");
    await this.page.mouse.wheel(0, this.pick([-40, 40]));
    await this.page.keyboard.up("Control");
    await this.page.waitForTimeout(500);
  }

  async undo() {
    await (await this.choose("input[type=text], .plot"))?.focus();
    await this.page.keyboard.press(this.pick(["Control+z", "Control+z", "Control+Shift+z"]));
    this.seen = [];
  }

  async open() {
    const picker = this.figure.root.getByLabel("Open a scene or a table");
    const text = this.pick(FILES);
    this.diary.push(text);
    if ((await picker.count()) === 0) return;
    await picker.focus();
    await picker.setInputFiles({ name: "file.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    await this.page.waitForTimeout(100);
  }

  /** From a spot that is clear of every handle. */
  async swipe() {
    const from = await this.place(".plot");
    const before = await this.confirmed();
    if (!from) return;
    const handles = await this.figure.root.locator(".handle").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    if (handles.some((it) => Math.hypot(it.x + it.width / 2 - from.x, it.y + it.height / 2 - from.y) < it.width / 2 + 2)) return;
    await swipe(this.page, [from, ...this.pick([[4, -70], [-3, 70], [70, 6], [-50, -45]])]);
    expect((await documentOf(this.figure)).scene, "a swipe changes no scene").toBe(before.scene);
    await this.page.waitForTimeout(400);
  }

  async confirmed() {
    await this.figure.root.evaluate((host) => host.shadowRoot.activeElement?.blur());
    await this.rest();
    return documentOf(this.figure);
  }

  async reload() {
    await this.confirmed();
    await this.rewind();
    const before = await screenOf(this.figure);
    await this.page.reload();
    await this.visit(this.index);
    await expect.poll(() => screenOf(this.figure), "a reload changes nothing").toEqual(before);
    this.seen = [];
  }

  /** A second tab opens the same address, and works there. */
  async secondTab() {
    const before = await this.confirmed();
    const other = new User(await this.page.context().newPage(), this.seed);
    await other.page.goto(this.page.url());
    await other.visit(this.index);
    if (this.page.url().includes("#v=")) expect((await documentOf(other.figure)).scene).toBe(before.scene);
    await other.drag();
    await other.page.close();
    expect(await documentOf(this.figure), "another tab changes nothing here").toEqual(before);
  }

  /** Undoes everything, and redoes it. */
  async rewind() {
    const travel = async (keys, most) => {
      const states = [await documentOf(this.figure)];
      while (most ? states.length < most : most === undefined && (await this.figure.button("Undo").isEnabled())) {
        await this.figure.button("Undo").press(keys);
        await this.rest();
        states.push(await documentOf(this.figure));
        await expectTrueFields(this.figure);
      }
      return states;
    };
    await this.confirmed();
    if ((await this.figure.button("Undo").count()) === 0) return;
    const undone = await travel("Control+z");
    expect(await travel("Control+Shift+z", undone.length), "redo retraces undo").toEqual(undone.reverse());
    let place = 0;
    for (const state of this.seen) {
      place = undone.findIndex((it, index) => index >= place && JSON.stringify(it) === JSON.stringify(state));
      expect(place, `undo restores ${JSON.stringify(state)}, among\n${undone.map((it) => JSON.stringify(it)).join("\n")}`).toBeGreaterThanOrEqual(0);
    }
  }

  async wander() {
    const weights = { press: 12, type: 12, select: 5, drag: 8, wheel: 2, undo: 4, open: 3, reload: 2, secondTab: 1, swipe: this.hasFinger ? 8 : 0 };
    const moves = Object.entries(weights).flatMap(([move, weight]) => Array(weight).fill(move));
    const count = await this.page.locator("downhill-figure").count();
    for (let action = 0; action < ACTIONS; action++) {
      if (action === 0 || (count > 1 && action % 15 === 0)) {
        if (action > 0) await this.rewind();
        await this.visit(Math.floor(this.random() * count));
        this.seen = [await documentOf(this.figure)];
      }
      const move = this.pick(moves);
      this.diary.push(`\n${move}`);
      await this[move]();
      await this.rest();
      await expectTrueFields(this.figure);
      await expectTrueVerdict(this.figure);
      await expectTrueFateMap(this.figure);
      const isInField = await this.figure.root.locator(".figure.typing").count();
      if (!isInField) this.seen.push(await documentOf(this.figure));
    }
    await this.reload();
  }
}

const VISITS = [
  ["lab.html#f=x^2+4y^2&show=basins", false],
  ["lab.html#data=1,3;2,5", false],
  ["lab.html#points=0,0,-1;2,2,1;3,1,1&show=slack,line", true],
  ["embed.html#f=w^4-2w^2&show=method", false],
  ["index.html", false],
  ["svm.html", true],
  ["momentum.html", false],
  ["sgd.html", true],
  ["constraints.html", false],
  ["lab.html#f=(x-2)^2+(y-1)^2&constraints=|x|+|y|<=c;y>=-0.5&show=price,probe", true],
  ["kernels.html", true],
  ["networks.html", true],
  ["lab.html#rows=moons(40)&layers=4&steps=60&show=sharpness", false],
  ["lab.html#points=0,0,-1;2,2,1;3,0,-1;1,3,1&kernel=rbf&c=1&show=slack,gram", false],
];

VISITS.forEach(([address, hasFinger], index) => {
  test.describe(() => {
    test.use({ reducedMotion: "reduce", ...(hasFinger ? { ...PHONE, deviceScaleFactor: 1 } : {}) });
    test(`the invariants hold on ${address}`, async ({ page }) => {
      test.setTimeout(4000 * ACTIONS);
      await page.goto(address);
      const user = new User(page, 1e6 * Number(process.env.SEED ?? 1) + 7919 * index, hasFinger);
      await user.wander().catch((error) => {
        console.log(user.diary.slice(-30).join(" "));
        throw error;
      });
    });
  });
});
