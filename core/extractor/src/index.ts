export { assembleSummaries, assembleSummary, transitionId } from "./assemble.js";
export {
  type ContractContext,
  type ContractDocument,
  type ContractReader,
  defineContractReader,
} from "./contract-reader.js";
export { declaredSummary } from "./declared.js";
export { DocumentNode } from "./document-node.js";
export { API_VERSION, type PluginManifest, PluginManifestSchema } from "./manifest.js";
export type { RawBranch, RawCodeStructure, RawCondition } from "./raw.js";
