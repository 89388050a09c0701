import { defineConfig } from "@playwright/test";

const port = Number(process.env.PORT ?? 4817);

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/course/downhill/`,
    // Tests that stand in for files could not do so behind a service worker.
    serviceWorkers: "block",
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
  },
  webServer: { command: `node tests/browser/server.js ${port}`, port },
});
