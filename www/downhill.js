// The public module: importing it defines <downhill-figure>. The types are in downhill.d.ts.

// Naming the element's own imports here saves a round trip.
import "./engine.js";
import "./host.js";
import "./element.js";

export * from "./api.js";
