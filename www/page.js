// The script of the site's own pages.

import "./element.js";
import "./menus.js";
import { loadForPage } from "./written.js";

// The rest of the site is stored for use offline only after this page has what it needs. A module
// that does not link was stored half-way through an upload, and a new address stores all afresh.
loadForPage()
  .then(
    () => "offline.js",
    (error) => (error.name === "LinkError" ? `offline.js?${Date.now()}` : Promise.reject(error)),
  )
  .then((worker) => navigator.serviceWorker.register(worker))
  .catch(() => {});
