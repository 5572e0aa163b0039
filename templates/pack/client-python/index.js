/** @type {import("@suss/extractor").ResponseAccess} */
const response = { status: ["status"], success: ["ok"], body: ["json()"] };

/** @type {import("@suss/extractor").PatternPack} */
export default {
  name: "acme-lib",
  language: "python",
  // Reading starts at the files that use one of these.
  modules: ["acme_lib"],
  client: true,
  rows: [
    { type: "client", on: "acme_lib.Client", baseUrl: "0|base_url" },
    { type: "request", on: "<client>.{get,post,put,patch,delete}", url: "0|url", body: "json", response },
  ],
};
