export type { Arguments, Call, Signature, Slot, Value } from "@suss/syntax";
export { ValueMap } from "@suss/syntax";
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
export { linesOfCall } from "./pack/call-lines.js";
export { closedErrorRow } from "./pack/closed-error.js";
export type {
  CallTarget,
  ExportedFunction,
  PackContext,
  Place,
  Reply,
  Request,
  ResponseAccess,
  Route,
  Step,
  Unit,
} from "./pack/context.js";
export { folderHolding, webRequestRows } from "./pack/file-routes.js";
export { definePack, type Entry, type PatternPack, type Provider } from "./pack/pack.js";
export { requestPath } from "./pack/request-path.js";
export { queryResult, requestWithResult } from "./pack/results.js";
export type { Row } from "./pack/rows.js";
export { deployedScope, scheduleRow } from "./pack/runtimes.js";
export { ContractReaderSchema, PatternPackSchema } from "./pack/schema.js";
export {
  fieldNames,
  fieldsOf,
  recordAccess,
  recordAccesses,
  recordPossibleAccess,
  type StoreAccess,
  textsOf,
} from "./pack/stores.js";
export type { RawBranch, RawCodeStructure, RawCondition } from "./raw.js";
