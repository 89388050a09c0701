// The practice page under a random user with two tabs.

import { expect, test } from "./support.js";
import { onAny, typeAny, wander } from "./two-tabs.js";

const TEXTS = ["0", "-1", "3", "1 1/2", "2/", "e", "Ann ", "<b>&=", "99"];
const SCREENS = ["#kind=step", "#kind=factor", "#kind=violation", "#set", "#homework=1&title=A&kinds=local,violation&count=2"];
const FIELDS = ".practice :is([type=text], textarea):not([readonly], downhill-figure *)";

/** Runs in the page. */
function look() {
  const root = document.querySelector(".practice");
  const stored = [...new URLSearchParams(localStorage.getItem("downhill.progress")?.replaceAll("+", "%2B"))];
  const last = (key) => stored.findLast((entry) => entry[0] === key)?.[1].trim();
  const fields = [...root.querySelectorAll("input, textarea")].map((/** @type {HTMLInputElement} */ field) => {
    const slot = field.form.dataset.slot;
    const inUse = last(slot ? `draft.${slot}` : field.form.dataset.do === "set" ? `set.${field.name}` : field.name) ?? "";
    return ["radio", "checkbox"].includes(field.type) ? [field.checked, inUse === field.value] : [field.value.trim(), inUse];
  });
  for (const figure of root.querySelectorAll(".handled downhill-figure")) {
    const shown = new URLSearchParams(Reflect.get(figure, "scene")).get("chord");
    fields.push([shown, last(`draft.${figure.closest("form").dataset.slot}`) ?? shown]);
  }
  const count = /** @type {HTMLInputElement} */ (root.querySelector("[name=count]"));
  if (count?.value.trim()) {
    const link = root.querySelector(".address")?.textContent;
    fields.push([count.ariaInvalid === "true", !(/^\s*\d+\s*$/.test(count.value) && +count.value >= 1 && +count.value <= 30)]);
    if (link) fields.push([link.match(/count=(\d+)/)[1], String(Number(count.value))]);
  }
  const screen = /** @type {Element} */ (root.cloneNode(true));
  screen.querySelectorAll("textarea").forEach((area) => area.remove());
  const work = stored.filter(([key]) => /^(try|solved|seen|handed)\./.test(key));
  return { text: screen.textContent, fields, work: work.map(([key, value]) => (key.startsWith("handed") ? key : `${key}=${value}`)) };
}

test("fields show what is in use, a reload changes nothing, and no work is lost", async ({ page }) => {
  let done = [];
  await wander(page, {
    open: async (tab) => {
      await tab.goto(`practice.html${SCREENS[1]}`);
      await tab.locator(".given").waitFor();
    },
    actions: {
      go: (tab, pick) => tab.goto(`practice.html${pick(SCREENS)}`),
      type: typeAny(FIELDS, TEXTS),
      "type more": typeAny(FIELDS, TEXTS),
      undo: (tab) => tab.keyboard.press("ControlOrMeta+z"),
      confirm: onAny(FIELDS, (field) => field.press("Enter")),
      choose: onAny(".options input:enabled", (choice) => choice.click()),
      move: onAny(".handled .handle", (handle, pick) => handle.press(pick(["Shift+ArrowLeft", "Shift+ArrowRight"]))),
      press: onAny(".part > button:not([aria-disabled]), [data-do=begin] button, [data-do=another], [data-do=solution], [data-do=rename]", (it) => it.click()),
      "hand out": onAny(".address", (address) => address.click({ position: { x: 3, y: 3 } })),
    },
    screen: (tab) => tab.evaluate(look),
    check: async (tab) => {
      const { fields, work } = await tab.evaluate(look);
      expect(fields.map((field) => field[0])).toEqual(fields.map((field) => field[1]));
      expect(work).toEqual(expect.arrayContaining(done));
      done = work;
    },
  });
  expect(done.length).toBeGreaterThan(3);
});
