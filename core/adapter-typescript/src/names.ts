// The helper names that lowering writes and the semantics read.

/** The variable that holds `module.exports`. */
export const COMMON_EXPORTS = "%exports";

/** Types have their own namespace, so `type User` and `const User` can share a file. */
export const TYPE_PREFIX = "%type:";

export type IntrinsicName =
  | "arithmetic"
  | "assign"
  | "decorate"
  | "delete"
  | "dynamicImport"
  | "importMeta"
  | "indexedType"
  | "jsx"
  | "keys"
  | "looseEquality"
  | "prototype"
  | "prototypeMember"
  | "require"
  | "toNumber"
  | "typeMember"
  | "typeOf"
  | "typeTest"
  | "utilityType";

/** Starts the name of a variable that holds what a page's script puts on `window`. */
export const WINDOW_PREFIX = "window.";

/** Before a name, it makes the specifier of the file that the build imports the name from. */
export const AUTO_SCHEME = "auto:";
/** The specifier by which a file asks for such names itself. */
export const ALL_AUTO = "#imports";
