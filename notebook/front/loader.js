// What anywidget evaluates for each figure. The rest of the front end is evaluated once for a page.

/** @typedef {import("./protocol.d.ts").Model} Model */
/** @typedef {typeof import("./session.js")} Bundle */

/** @type {typeof globalThis & { downhillWidget?: { version: string, bundle: Promise<Bundle> } }} */
const page = globalThis;

/** @param {Model} model @returns {Promise<Bundle>} */
async function evaluate(model) {
  const holder = await model.widget_manager.get_model(model.get("_bundle"));
  const address = URL.createObjectURL(new Blob([holder.get("source")], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

/** @param {Model} model @param {AbortSignal} signal */
async function startSession(model, signal) {
  const shared = (page.downhillWidget ??= { version: model.get("_version"), bundle: evaluate(model) });
  // A custom element cannot be defined again.
  if (shared.version !== model.get("_version")) throw new Error(`this page has version ${shared.version}. Reload the page.`);
  const { Session } = await shared.bundle.catch((error) => {
    delete page.downhillWidget;
    throw error;
  });
  return Session.start(model, signal);
}

export default () => {
  /** @type {ReturnType<typeof startSession>} */
  let session;
  return {
    /** @param {{ model: Model, signal: AbortSignal }} context */
    initialize({ model, signal }) {
      // Not awaited: anywidget gives up on a model that takes two seconds to start.
      session = startSession(model, signal);
    },
    /** @param {{ el: HTMLElement, signal: AbortSignal }} context */
    render({ el, signal }) {
      el.textContent = "Loading the figure…";
      session.then(
        (started) => started.addView(el, signal),
        (error) => (el.textContent = `Downhill could not start: ${error.message}`),
      );
    },
  };
};
