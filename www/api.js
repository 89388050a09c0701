// The public calls. They need no page, so Node imports this file in the place of downhill.js.

import { whole } from "./engine.js";

/** @typedef {typeof import("./downhill.d.ts")} Api */

/** @type {Api["inspect"]} */
export const inspect = async (options) => (await whole()).inspect(options);
/** @type {Api["descend"]} */
export const descend = async (options) => (await whole()).descend(options);
/** @type {Api["stationaryPoints"]} */
export const stationaryPoints = async (options) => (await whole()).stationaryPoints(options);
/** @type {Api["contours"]} */
export const contours = async (options) => (await whole()).contours(options);
/** @type {Api["fateMap"]} */
export const fateMap = async (options) => (await whole()).fateMap(options);
/** @type {Api["fitLine"]} */
export const fitLine = async (options) => (await whole()).fitLine(options);
/** @type {Api["fitSvm"]} */
export const fitSvm = async (options) => (await whole()).fitSvm(options);
/** @type {Api["readTable"]} */
export const readTable = async (text) => (await whole()).readTable(text);
