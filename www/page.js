// The script of the site's own pages.

import "./element.js";
import { whole, wholeInTurn } from "./engine.js";

const article = document.querySelector("article");
// A press that comes before the module has loaded is passed on when it has.
for (const kind of ["click", "submit"]) {
  article?.addEventListener(kind, async (event) => {
    if (kind === "submit") event.preventDefault();
    if (event.target instanceof Element && event.target.closest("button, form")) {
      (await whole().catch(() => undefined))?.lessonEvent(event);
    }
  });
}
addEventListener("scrollend", async (event) => article && (await wholeInTurn().catch(() => undefined))?.lessonEvent(event));

// The rest of the site is stored for use offline only after this page has what it needs.
wholeInTurn().then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});

const practice = document.querySelector(".practice");
if (practice) whole().then((engine) => engine.runPractice(practice));
