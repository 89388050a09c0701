// The public module: importing it defines <downhill-figure>. The types are in downhill.d.ts.

import "./element.js";
import { ready } from "./engine.js";

/** @typedef {typeof import("./downhill.d.ts")} Api */

/** @type {Api["inspect"]} */
export const inspect = async (options) => (await ready).inspect(options);
/** @type {Api["descend"]} */
export const descend = async (options) => (await ready).descend(options);
/** @type {Api["stationaryPoints"]} */
export const stationaryPoints = async (options) => (await ready).stationaryPoints(options);
/** @type {Api["contours"]} */
export const contours = async (options) => (await ready).contours(options);
/** @type {Api["fateMap"]} */
export const fateMap = async (options) => (await ready).fateMap(options);
/** @type {Api["fitLine"]} */
export const fitLine = async (options) => (await ready).fitLine(options);
/** @type {Api["fitSvm"]} */
export const fitSvm = async (options) => (await ready).fitSvm(options);
/** @type {Api["readTable"]} */
export const readTable = async (text) => (await ready).readTable(text);
