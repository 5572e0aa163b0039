import { functionCallPass } from "./function-call/pass.js";
import { graphqlPass } from "./graphql/pass.js";
import { messageBusPass } from "./message-bus/pass.js";
import { metricPass } from "./metric/pass.js";
import type { Pass } from "./pass.js";
import { restPass } from "./rest/pass.js";
import { runtimeConfigPass } from "./runtime-config/pass.js";
import { storagePass } from "./storage/pass.js";
import { storyPass } from "./stories/pass.js";
import { unitInvocationPass } from "./unit-invocation/pass.js";

/** One pass for each kind of boundary. */
export const PASSES: readonly Pass[] = [
  restPass,
  graphqlPass,
  storyPass,
  storagePass,
  runtimeConfigPass,
  messageBusPass,
  unitInvocationPass,
  metricPass,
  functionCallPass,
];
