// The lecture editor under a random user with two tabs.

import { readFileSync } from "node:fs";
import { Figure, expect, openLab, test } from "./support.js";
import { onAny, typeAny, wander } from "./two-tabs.js";

const GUEST = `lab.html#${readFileSync(new URL("../stored/lecture-1.downhill", import.meta.url), "utf8")}&slide=1`;
const TEXTS = ["Bowl", "a b ", "<b>&=%", "α", "x".repeat(70)];
const FIELDS = ".sheet [type=text]:not([aria-label^=Caption])";

/** Runs in the page. The editor as it shows, and each stored lecture as its name and then its titles. */
function look() {
  const root = document.querySelector("downhill-figure").shadowRoot;
  const stored = {};
  for (const [key, text] of Object.entries(localStorage).filter(([key]) => /^downhill-lecture/.test(key))) {
    const entries = new URLSearchParams(text);
    stored[key.split("-")[2] ?? 0] = [entries.get("name") ?? "", ...entries.getAll("title")];
  }
  const fields = /** @type {HTMLInputElement[]} */ ([...(root?.querySelectorAll(".sheet [type=text]:not([aria-label^=Caption])") ?? [])]);
  return {
    stored,
    open: /** @type {HTMLSelectElement} */ (root?.querySelector(".lectures select"))?.value,
    texts: fields.map((field) => field.value.trim()),
    refused: fields.map((field) => field.ariaInvalid === "true"),
    words: [".sheet", "[data-part=lectern]", "[role=alert]"].map((part) => root?.querySelector(part)?.textContent),
    scene: Reflect.get(root?.host ?? {}, "scene"),
  };
}

test("fields show what is in use, a reload changes nothing, and no lecture is lost", async ({ page }) => {
  let [before, open] = [{}, undefined];
  const button = (name) => async (tab) => (await tab.getByRole("button", { name }).all())[0]?.click();
  await wander(page, {
    open: async (tab) => (await openLab(tab, "f=(w-3)^2&start=0&rate=0.1")).button("Lecture").click(),
    actions: {
      add: button("Add this scene"),
      "add again": button("Add this scene"),
      type: typeAny(FIELDS, TEXTS),
      "type more": typeAny(FIELDS, TEXTS),
      undo: (tab) => tab.keyboard.press("ControlOrMeta+z"),
      confirm: onAny(FIELDS, (field) => field.press("Enter")),
      rate: (tab, pick) => new Figure(tab.locator("downhill-figure")).rate.fill(pick(["0.2", "0.7", "1.1"])),
      tool: onAny(".slides button:not([aria-disabled]), .sheet [value=clear], .sheet [value=restore]", (it) => it.click()),
      manage: onAny("button[data-do=lectures]", (it) => it.click()),
      choose: onAny(".lectures select", async (menu, pick) => menu.selectOption({ index: pick([...(await menu.locator("option").all()).keys()]) })),
      view: async (tab) => {
        await tab.goto(GUEST);
        await tab.getByRole("button", { name: "End the lecture" }).click();
      },
    },
    screen: (tab) => tab.evaluate(look),
    check: async (tab, action) => {
      const now = await tab.evaluate(look);
      const inUse = now.stored[now.open] ?? (now.open === "From a link" ? ["", "Small & safe", "α = 1.1"] : [""]);
      expect(now.texts.map((text, index) => (now.refused[index] ? inUse[index] : text))).toEqual(inUse);
      if (now.refused.includes(true)) expect(now.words[2]).toContain("at most 120");
      // Only the lecture at hand may change, and only a tool may shorten it.
      for (const [id, lecture] of Object.entries(before)) {
        if (id !== open || /^(view|reload|other|choose|rate)/.test(action)) expect(now.stored[id]).toEqual(lecture);
        else if (action !== "tool") expect(now.stored[id]?.length ?? 1).toBeGreaterThanOrEqual(lecture.length);
      }
      if (action === "view") expect(now.stored).toEqual(before);
      [before, open] = [now.stored, now.open];
    },
  });
  expect(Object.keys(before).length).toBeGreaterThan(1);
});
