/** @type {import("@suss/extractor").PatternPack} */
export default {
  name: "acme-lib",
  language: "typescript",
  // Reading starts at the files that use one of these.
  modules: ["acme-lib"],
  provider: {
    // Each step passes the request on by calling `next`.
    dispatch: "chain",
    parameters: ["request", "response", "next"],
    prefixPaths: true,
  },
  rows: [
    { type: "router", on: "acme-lib.createApp", application: true },
    { type: "router", on: "acme-lib.createRouter" },
    { type: "route", on: "<router>.{get,post,put,patch,delete}", path: "0" },
    { type: "use", on: "<router>.use" },
    { type: "status", on: "<response>.status", status: "0" },
    { type: "send", on: "<response>.json", body: "0" },
  ],
};
