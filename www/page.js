// The script of the site's own pages.

import "./element.js";
import { ready } from "./engine.js";

const article = document.querySelector("article");
ready.then(
  (engine) => article && engine.runLesson(article),
  () => {},
);
