/** @type {import("@suss/extractor").ResponseAccess} */
const response = { async: true, status: ["status"], success: ["ok"], body: ["json()"] };

/** @type {import("@suss/extractor").PatternPack} */
export default {
  name: "acme-lib",
  language: "typescript",
  // Reading starts at the files that use one of these.
  modules: ["acme-lib"],
  client: true,
  rows: [
    { type: "client", on: "acme-lib.createClient", baseUrl: "0.baseUrl" },
    { type: "request", on: "<client>.{get,delete}", url: "0", response },
    { type: "request", on: "<client>.{post,put,patch}", url: "0", body: "1", response },
  ],
};
