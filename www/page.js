// The script of the site's own pages.

import "./element.js";
import { whole, wholeInTurn } from "./engine.js";
import { reportFailure } from "./host.js";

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

/** @param {Event} event */
const tellLesson = async (event) => article && (await wholeInTurn().catch(() => undefined))?.lessonEvent(event);
for (const kind of ["input", "scenechange"]) addEventListener(kind, tellLesson);
void tellLesson(new Event("load"));

/** Frames with no movement after which a scroll has ended. Safari lacks `scrollend` before 26.2. */
const REST = 10;
let latestScroll = new Event("scroll");
addEventListener("scroll", async (event) => {
  latestScroll = event;
  for (let frame = 0; frame < REST && latestScroll === event; frame++) await new Promise(requestAnimationFrame);
  if (latestScroll === event) await tellLesson(event);
});

// The rest of the site is stored for use offline only after this page has what it needs. A module
// that does not link was stored half-way through an upload, and a new address stores all afresh.
wholeInTurn()
  .then(
    () => "offline.js",
    (error) => (error.name === "LinkError" ? `offline.js?${Date.now()}` : Promise.reject(error)),
  )
  .then((worker) => navigator.serviceWorker.register(worker))
  .catch(() => {});

const practice = document.querySelector(".practice");
if (practice) {
  whole().then(
    (engine) => engine.runPractice(practice),
    (error) => reportFailure(practice, error),
  );
}
