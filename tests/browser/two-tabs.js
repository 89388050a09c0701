// A seeded user with two tabs of one page, for the pages that store work.

import { expect, frames, test } from "./support.js";

/** Set ACTIONS for a longer visit, and SEED for another. */
const ACTIONS = Number(process.env.ACTIONS ?? 150);

/**
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {<T>(list: T[]) => T} Pick
 * @typedef {(tab: Page, pick: Pick) => Promise<unknown>} Action
 */

/**
 * Takes actions at random, and reloads and changes tab among them.
 * @param {Page} page
 * @param {object} visit
 * @param {(tab: Page) => Promise<unknown>} visit.open
 * @param {Record<string, Action>} visit.actions
 * @param {(tab: Page) => Promise<unknown>} visit.screen What a reload must not change.
 * @param {(tab: Page, action: string) => Promise<unknown>} visit.check The other invariants.
 */
export async function wander(page, { open, actions, screen, check }) {
  test.setTimeout(2000 * ACTIONS);
  let state = Number(process.env.SEED ?? 11);
  /** @type {Pick} */
  const pick = (list) => list[Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * list.length)];
  const [tabs, errors, taken] = [[page, await page.context().newPage()], [], []];
  tabs[1].on("pageerror", (error) => errors.push(error.stack));
  for (const tab of tabs) await open(tab);
  const all = {
    ...actions,
    reload: async (tab) => {
      const before = await screen(tab);
      await tab.reload();
      await expect.poll(() => screen(tab), `A reload after ${taken.slice(-8)}`).toEqual(before);
    },
    "other tab": () => tabs.reverse()[0].bringToFront(),
  };
  while (taken.length < ACTIONS) {
    const name = pick(Object.keys(all));
    taken.push(name);
    await all[name](tabs[0], pick);
    await frames(tabs[0]);
    await expect(async () => void (await check(tabs[0], name)), `After ${taken.slice(-8)}`).toPass({ timeout: 10_000 });
  }
  expect(errors).toEqual([]);
}

/**
 * An action on any one of the visible elements that match, if there is one.
 * @param {string} selector
 * @param {(element: import("@playwright/test").Locator, pick: Pick) => Promise<unknown>} use
 * @returns {Action}
 */
export const onAny = (selector, use) => async (tab, pick) => {
  const element = pick(await tab.locator(selector).filter({ visible: true }).all());
  return element && use(element, pick);
};

/** Types by real keys, over the field's text or after it, and confirms nothing. */
export const typeAny = (selector, texts) =>
  onAny(selector, async (field, pick) => {
    await field.press(pick(["ControlOrMeta+a", "End"]));
    await field.pressSequentially(pick(texts));
  });
