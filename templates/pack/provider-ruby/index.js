/** @type {import("@suss/extractor").PatternPack} */
export default {
  name: "acme-lib",
  language: "ruby",
  // Reading starts at the files that use one of these.
  modules: ["AcmeLib"],
  // What a handler returns is the response, or else its body.
  provider: { dispatch: "filters", parameters: ["request"], returned: "body" },
  rows: [
    // `AcmeLib::App.new` is a call of the class.
    { type: "router", on: "AcmeLib.App", application: true },
    { type: "route", on: "<router>.{get,post,put,patch,delete}", path: "0" },
    { type: "error", on: "<request>.halt", status: "0", raises: true },
  ],
};
