import type { Pass } from "./pass.js";

/** One pass for each kind of boundary. */
export const PASSES: readonly Pass[] = [];
