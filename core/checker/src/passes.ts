import type { Pass } from "./pass.js";
import { restPass } from "./rest/pass.js";

/** One pass for each kind of boundary. */
export const PASSES: readonly Pass[] = [restPass];
