// The public calls. They need no page, so Node imports this file in the place of downhill.js.

import { load } from "./engine.js";

/** @typedef {typeof import("./downhill.d.ts")} Api */

/** @type {Api["inspect"]} */
export const inspect = async (options) => (await load()).inspect(options);
/** @type {Api["descend"]} */
export const descend = async (options) => (await load()).descend(options);
/** @type {Api["stationaryPoints"]} */
export const stationaryPoints = async (options) => (await load()).stationaryPoints(options);
/** @type {Api["constrainedMinimum"]} */
export const constrainedMinimum = async (options) => (await load()).constrainedMinimum(options);
/** @type {Api["contours"]} */
export const contours = async (options) => (await load()).contours(options);
/** @type {Api["fateMap"]} */
export const fateMap = async (options) => (await load()).fateMap(options);
/** @type {Api["fitLine"]} */
export const fitLine = async (options) => (await load()).fitLine(options);
/** @type {Api["fitSvm"]} */
export const fitSvm = async (/** @type {object} */ options) => (await load()).fitSvm(options);
/** @type {Api["train"]} */
export const train = async (options) => (await load()).train(options);
/** @type {Api["sharpness"]} */
export const sharpness = async (options) => (await load()).sharpness(options);
/** @type {Api["readTable"]} */
export const readTable = async (text) => (await load()).readTable(text);
