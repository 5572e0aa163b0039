/** Every bound of the evaluator. Work that one of them cuts short leaves a gap. */
export const LIMITS = {
  /** Steps for one unit, in code that holds the request, the response or a router. */
  unitSteps: 150_000,
  /** Steps for a function that serves no request. Its callees have summaries of their own. */
  librarySteps: 40_000,
  /**
   * Steps of the search for one file's requests, after which only functions that look as if they send one are run.
   * A function earns as many again with each request that it sends.
   */
  searchSteps: 2_500,
  /** Steps of a wrapper after its request, past which the helpers that it hands data to are not followed. */
  reshapingSteps: 1_000,
  /** Steps for one top-level statement or uncalled function, with all that it calls. */
  setUpSteps: 1_500_000,
  /** Steps for one call that holds none of those, and for all such calls of one handler or middleware. */
  sideCallSteps: 700,
  sideSteps: 2_500,
  /** What each further call gets once `sideSteps` are spent, so that a small guard is still read. */
  lastSideCallSteps: 150,
  /** What the three limits above are multiplied by: at set-up, in middleware, and on a route with shallow filters. */
  share: { setUp: 7, wrapper: 0.6, shallowFilter: 0.08, shallowHandler: 0.35 },
  /** Steps of a reached function or of a search for requests, after which no helper is followed a second time. */
  repeatSteps: 400,
  /** Characters of a function that is too long to be a small guard. */
  longFunction: 1_500,

  sideDepth: 6,
  /** Characters of a function that a trial follows. */
  shortFunction: 250,
  /** Steps after which a trial follows no more calls. */
  trialSteps: 300,
  /** How many functions below a side call are tried, and how deep. */
  trials: 30,
  trialDepth: 3,
  /** A side call that takes fewer steps is followed, even if it decides nothing. */
  cheapSteps: 100,
  /** The same below a function that a unit reached, whose callees are summarised in their turn. */
  linkedDepth: 1,
  /** New tests that a side call's answer may depend on, before it is one unknown. */
  testsKept: 3,
  /** Nodes of the condition on which a side call throws or returns, before a new variable stands in for it. */
  exitSize: 10,
  /** The same for the path on which middleware passes the request on. */
  stepSize: 40,
  /** Callbacks that the helpers of one middleware hand to unknown code. */
  wrapperCallbacks: 3,
  callDepth: 48,
  /** How often one function may be on the stack. Set-up code nests more, through scopes and groups. */
  recursion: 2,
  setUpRecursion: 12,
  /** How often one call in a unit may lead to the same function again, at any depth. */
  reentries: 24,
  /** Steps of set-up code that touch no router, after which it may nest no more than other code. */
  straySteps: 20_000,
  /** Nodes of the diagram that decides which paths are possible, for one unit. */
  logicNodes: 400_000,
  /** The same for a top-level statement in a file of routes, which may start a whole application. */
  setUpNodes: 3_000_000,
  glanceNodes: 1_000,
  joinNodes: 2_000,
  sideCallNodes: 10_000,
  /** Nodes of the work on whether a path has been answered, and on which bodies it may send. */
  answerNodes: 5_000,
  setUpSideNodes: 150_000,
  /** Nodes of one test, before a new variable stands in for it. Tests on merged values multiply without this. */
  testSize: 16,
  /** Nodes of the first test in `a || b`, up to which it is kept beside that variable. */
  keptGuardSize: 12,
  /** Nodes of a path, after which a stand-in replaces every test that is not new. */
  pathSize: 150,
  /** Nodes of a path, after which the ways out of a call or a `try` get new variables, and after which they keep no facts. */
  grownPath: 60,
  hugePath: 250,
  alternatives: 32,
  /** Items of a list with which an unknown value is compared one by one. */
  itemsCompared: 200,
  /** Pairs of alternatives that one comparison tries. */
  pairsCompared: 36,
  /** Errors that reach one handler, before those that are alike go through it together. */
  errorsKeptApart: 8,
  /** Answers of one handler, past which a path that seems to have none is more likely one that a stand-in let through. */
  answersKeptApart: 8,
  /** Rounds of a loop over known items. */
  rounds: 40,
  sideRounds: 12,
  /** Steps after which the rest of a loop is one round with an unknown item. */
  loopSteps: 500,
  sideLoopSteps: 150,
  setUpRounds: 20_000,
  /** Lists and records of one deep copy. The rest are shared with the original. */
  valuesCopied: 200,
  listLength: 50_000,
  textLength: 20_000,
  textParts: 48,
  /** Tests in one condition, before it is shown as opaque. */
  conditionSize: 12,
  /** Tests in one condition, before its words are not even worked out. */
  wordedParts: 64,
  transitions: 400,
  clientOutcomes: 64,
  gaps: 12,
} as const;

/** A small integer, which is cheaper to keep in a field than infinity is. */
export const UNLIMITED = 2 ** 29;

/** Thrown to abandon a unit or a set-up statement that has run out of steps. */
export class Exhausted extends Error {}

/** Why some code was abandoned. A fault in suss itself costs that code alone, and is reported as such. */
export function causeOf(error: unknown): string {
  if (error instanceof Exhausted) return error.message;
  if (error instanceof RangeError) return "it is nested too deeply";
  if (process.env.SUSS_DEBUG || !(error instanceof Error)) throw error;
  return `suss failed on it (${error.message})`;
}
