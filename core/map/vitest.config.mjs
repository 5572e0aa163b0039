import { defineConfig } from "vitest/config";

// These tests need a browser, so `npm test` leaves them out.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["test/*.browser.ts"],
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 180_000,
  },
});
