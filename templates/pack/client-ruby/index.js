/** @type {import("@suss/extractor").ResponseAccess} */
const response = { status: ["status()"], success: ["ok?()"], body: ["json()"] };

/** @type {import("@suss/extractor").PatternPack} */
export default {
  name: "acme-lib",
  language: "ruby",
  // Reading starts at the files that use one of these.
  modules: ["AcmeLib"],
  client: true,
  rows: [
    { type: "client", on: "AcmeLib.Client", baseUrl: "0|base_url" },
    { type: "request", on: "<client>.{get,post,put,patch,delete}", url: "0", body: "json", response },
  ],
};
