export { createContractContext } from "./contract-context.js";
export { type Document, type DocumentFormat, parseContract, parseDocument, readDocument } from "./document.js";
export { describeCause, UserError } from "./error.js";
export { DOCUMENT_LIMITS } from "./limits.js";
export { didYouMean, nearest } from "./nearest.js";
export { decodeText, readText } from "./text.js";
export { type Problem, problemsOf, validate } from "./validate.js";
export { counted, indent, paragraphs, printable } from "./wording.js";
export { writeAtomically } from "./write.js";
