// Stands between a course system and the lesson in its frame. The lesson keeps its answers in the
// tab's storage, so this lays the student's own there first, and hands on each change.

import { inStorage } from "../host.js";
import { Session } from "./session.js";

/** Characters that a course system keeps. */
const LIMIT = 4096;
const FORMAT = "1";

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const notice = /** @type {HTMLElement} */ (document.querySelector(".notice"));
const address = new URL(frame.dataset.lesson ?? "", document.baseURI);
const prefix = `downhill.${address.pathname}.`;
const session = Session.begin();
const stored = new URLSearchParams(session?.work);
const isReadable = !session?.work || stored.get("lesson") === FORMAT;
/** The questions that have been answered rightly, and those that have been tried, by their places. */
const [right, tried] = ["right", "tried"].map((name) => new Set(stored.get(name)?.split(" ").filter(Boolean)));

/** @param {Storage} storage */
const ownKeys = (storage) => Object.keys(storage).filter((key) => key.startsWith(prefix));

/** The longest answers give way until it fits. */
function work() {
  const answers = inStorage((storage) => ownKeys(storage).map((key) => [`.${key.slice(prefix.length)}`, storage[key]])) ?? [];
  const marks = [["lesson", FORMAT], ["right", [...right].join(" ")], ["tried", [...tried].join(" ")]];
  const text = () => String(new URLSearchParams([...marks, ...answers]));
  answers.sort((a, b) => a[1].length - b[1].length || a[0].localeCompare(b[0]));
  while (text().length > LIMIT) answers.pop();
  return text();
}

function report() {
  const page = frame.contentDocument;
  const isLesson = page?.location.pathname === address.pathname;
  const questions = isLesson ? [...page.querySelectorAll(".answer")] : [];
  questions.forEach((question, place) => {
    const outcome = question.getAttribute("data-outcome");
    if (outcome === "right" || outcome === "wrong") tried.add(String(place));
    if (outcome === "right") right.add(String(place));
  });
  const isRecorded = isLesson && isReadable && session?.report(work(), tried.size + right.size, right.size / questions.length, tried.size === questions.length);
  notice.hidden = Boolean(isRecorded) || !session;
  notice.textContent = isLesson
    ? "The course system is not recording this work."
    : "Work on this page is not recorded. For another lesson to count, open it from the course’s own menu.";
}

if (session) {
  // Another student may have used this tab.
  inStorage((storage) => {
    ownKeys(storage).forEach((key) => storage.removeItem(key));
    for (const [name, answer] of stored) if (name.startsWith(".")) storage.setItem(prefix + name.slice(1), answer);
  });
  addEventListener("storage", ({ key }) => key?.startsWith(prefix) && report());
  frame.addEventListener("load", () => {
    // Here the answers do leave the browser, for the course system.
    frame.contentDocument?.querySelector(".private")?.remove();
    if (frame.contentDocument) new MutationObserver(report).observe(frame.contentDocument, { subtree: true, attributeFilter: ["data-outcome"] });
    report();
  });
}
frame.src = address.href;
