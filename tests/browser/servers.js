// Servers of a test's own, on loopback, for what needs a second origin or a host that misbehaves.

import { expect, test as base } from "@playwright/test";
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/** `serve` starts a server on a port of its own, and gives its origin. */
export const test = base.extend({
  serve: async ({ page }, use) => {
    const [servers, faults] = [[], []];
    page.on("pageerror", (error) => faults.push(error.stack));
    await use(async (handle) => {
      const server = createServer(handle).listen(0, "127.0.0.1");
      servers.push(server);
      await once(server, "listening");
      return `http://127.0.0.1:${server.address().port}`;
    });
    servers.forEach((server) => server.close().closeAllConnections());
    expect(faults).toEqual([]);
  },
});

export const plainSite = sirv("dist", { dev: true });

/** A browser loads a module from another origin only with this header. */
export const sharedSite = (request, response) => plainSite(request, response.setHeader("Access-Control-Allow-Origin", "*"));

/** Someone else's page, at every address. */
export const course = (body) => (_, response) =>
  response.setHeader("Content-Type", "text/html").end(`<!doctype html><meta charset="utf-8"><h1>Week 3</h1>${body}`);
