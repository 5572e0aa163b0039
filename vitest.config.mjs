import os from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{core,packs,contracts,tools,plugins}/*/test/**/*.test.ts", "{cli/test,test}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/fixtures/**", "test/cases/**"],
    // Built workspace packages load natively, and one worker keeps its parsers warm between files.
    server: { deps: { external: [/\/dist\//] } },
    isolate: false,
    maxWorkers: Math.max(2, os.availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
