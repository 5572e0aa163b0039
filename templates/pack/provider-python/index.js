/** @type {import("@suss/extractor").PatternPack} */
export default {
  name: "acme-lib",
  language: "python",
  // Reading starts at the files that use one of these.
  modules: ["acme_lib"],
  // What a handler returns is the response, or else its body.
  provider: { dispatch: "filters", parameters: ["request"], returned: "body" },
  rows: [
    { type: "router", on: "acme_lib.App", application: true },
    { type: "route", on: "<router>.{get,post,put,patch,delete}", path: "0|path", decorates: true },
    { type: "response", on: "acme_lib.Response", body: "0|body", status: "1|status" },
    { type: "error", on: "acme_lib.abort", status: "0|status", raises: true },
  ],
};
