// The script of the site's own pages.

import "./element.js";
import { wholeInTurn } from "./engine.js";

const article = document.querySelector("article");
wholeInTurn().then(
  (engine) => article && engine.runLesson(article),
  () => {},
);
