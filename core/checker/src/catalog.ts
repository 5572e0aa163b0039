export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What reports, SARIF rules and the docs say about one kind of finding. */
export interface KindInfo {
  /** The usual severity. `help` names the forms that have another. */
  severity: Severity;
  /** What is wrong, in one line. */
  message: string;
  /** When it is reported, and what to do about it. */
  help: string;
  /** Valid in a suppression rule, but no check reports it. */
  reserved?: true;
}

const kind =
  (severity: Severity) =>
  (message: string, help: string): KindInfo => ({ severity, message, help });
const [error, warning, info] = [kind("error"), kind("warning"), kind("info")];
const reserved = (severity: Severity, message: string): KindInfo => ({
  ...kind(severity)(message, "No check reports this kind. A rule may name it."),
  reserved: true,
});

export const FINDING_KINDS = {
  unhandledProviderCase: warning(
    "The provider sends a status that the consumer does not handle",
    "A failure takes the same path through the consumer as a success, or the consumer ends without acting on it. Test the status, or a field that only the failure has. It is info when the call ignores its response or leaves it to a shared helper, when it shows the failure's own state and message, when a read falls back on its defaults, takes only a list, or passes over a failure as quietly as it does a lost connection, or when one status has several bodies that the consumer does not tell apart.",
  ),
  misreadProviderResponse: error(
    "The consumer reads a field that the response does not have",
    "Every body that reaches this path lacks the field, so the read gives nothing. Correct the name on one side, or test for the field before using it. Bodies that were not fully read are never judged.",
  ),
  deadConsumerBranch: warning(
    "The consumer handles a status that the provider never sends",
    "Remove the branch, or restore the status in the provider. Accept the finding when a proxy or gateway sends the status. It is info in a script that is run by hand, and where one branch takes both 401 and 403 and the provider sends the other. Ranges, and providers that were not fully read, are never judged.",
  ),
  providerContractViolation: error(
    "The handler does something that its contract does not declare",
    "The handler sends a status or a body outside the contract. Declare it, or change the handler. It is a warning when the contract declares a status that the handler never sends. It is info when ten or more operations of a document leave out the same failure or redirect, and fewer declare it, or declare the same one in vain, or a 422 with another body.",
  ),
  consumerContractViolation: warning(
    "The consumer and the contract expect different responses",
    "The consumer names an undeclared status, leaves a declared one unhandled, or reads a field that is not promised. Bring the consumer or the contract up to date. It is info when the field is declared as optional.",
  ),
  contractDisagreement: warning(
    "Two contracts describe one boundary differently",
    "They differ in a status or a body. Keep one as the source and generate the other from it.",
  ),
  contractOperationUnimplemented: warning(
    "No handler serves a declared operation",
    "The code serves other operations of the document, but not this one. Implement it, or remove it from the document.",
  ),
  restMethodOnUnknownPath: error(
    "The called service has no route for this method and path",
    "Correct the call, or add the route. Only calls to the project's own services are judged, and only when the URL and the service's routes were fully read.",
  ),
  boundaryFieldRequired: error(
    "A call leaves out a field that the provider requires",
    "The provider refuses a request without this body field or query parameter. Send it, or make it optional. A request that was not fully read is never judged.",
  ),
  boundaryConstraintViolation: error(
    "A call sends a value that the provider refuses",
    "A literal in the request has the wrong type, or is outside the allowed values. Correct the value, or widen what the provider accepts.",
  ),
  boundaryFieldUnknown: error(
    "Code uses a field that is not declared",
    "The column, environment variable or GraphQL field is missing from a declaration that lists them all. Declare it, or correct the name. It is a warning for a story argument, a message field that no producer sends, and a missing root resolver. It is info for a query in a loose script such as `debug-users.js` or `test-db.js`.",
  ),
  boundaryFieldUnused: warning(
    "A declared field is never used",
    "No code touches the column or variable, or code writes it and no query reads it. Look for uses that suss cannot see before you remove it. It is info when no query reads the table, or no read of the environment was recorded at all.",
  ),
  boundaryShapeMismatch: error(
    "The two sides give one value different types",
    "Two declarations of a table differ in a column's type or nullability, or a histogram is compared with a number. Make them agree. It is a warning when only primary or foreign keys differ.",
  ),
  boundarySelectorMismatch: error(
    "A query selects by a field that is not a key",
    "The store refuses a selector outside the key fields of the table or index. Select by a key, or add an index.",
  ),
  graphqlUnknownFragment: error(
    "A GraphQL document spreads a fragment that it does not define",
    "The server refuses the document. Include the fragment's definition in what is sent.",
  ),
  scenarioCoverageGap: warning(
    "A component branches on a prop that no story supplies",
    "Add a story that sets the prop.",
  ),
  messageBusProducerOrphan: warning(
    "Code sends to a channel that nothing declares or handles",
    "Correct the channel's name, or declare it. Accept the finding when another repository owns the channel.",
  ),
  messageBusConsumerOrphan: warning(
    "Nothing sends to a consumer's channel",
    "Correct the channel's name, or remove the consumer. Accept the finding when the sender is in another repository.",
  ),
  messageBusUnused: warning(
    "A declared channel has no sender and no receiver",
    "Remove the channel, or accept the finding when other repositories use it.",
  ),
  messageBusConsumerDisabled: info(
    "A subscription is deployed switched off",
    "It receives nothing, so it does not count as a consumer of its channel.",
  ),
  repeatUnsafeConsumer: warning(
    "A queue's handler makes a call that is not safe to repeat",
    "A standard queue may deliver a message twice, and this handler sends a POST. Use an idempotency key or a FIFO queue.",
  ),
  unitInvocationTargetUnknown: warning(
    "No deployment declares the invoked function",
    "Correct the name, or accept the finding when another repository deploys the function.",
  ),
  runtimeScopeUnknown: info(
    "It is not known which code a runtime runs",
    "The deployment names no code folder, or several deployments claim one file. State the code scope to have its variables checked.",
  ),
  ambiguousProvider: warning(
    "Several providers could take this call",
    "Routes or stores tie, so neither is compared. Say which service the call goes to with `services` in suss.json, or make one name more specific.",
  ),
  unsupportedSemantics: info(
    "This boundary cannot be paired",
    "suss does not interpret the filter or protocol, so it reports no missing sender or receiver for it.",
  ),
  lowConfidence: info(
    "Something was read that could not be compared",
    "Part of one side is unread or decided at run time, so the findings that depend on it are withheld. `suss inspect` shows the gaps.",
  ),
  authPolicyMismatch: reserved("error", "The two sides disagree about authorisation"),
  envVarRequiredButUnmarked: reserved("warning", "A required variable is not marked as required"),
  opaquePredicateBlocking: reserved("info", "An unread condition prevents a comparison"),
} satisfies Record<string, KindInfo>;
export type FindingKind = keyof typeof FINDING_KINDS;

/** Findings about the run itself. `help` is the default remedy. */
export const RUN_KINDS = {
  nothingPaired: error(
    "Nothing was compared",
    "Read both sides of a boundary in one run, or pass --allow-empty if one side is all there is.",
  ),
  mostlyUnpaired: error(
    "More boundaries went unpaired than --fail-on-unpaired allows",
    "Run with --all to list them, then read the missing side or raise the limit.",
  ),
  unreadableInput: error(
    "A file could not be read as summaries",
    "Write the file again with suss extract, or move it out of the folder.",
  ),
  noPackMatched: error(
    "No pack matches the project's source",
    "Run suss init to see what was looked for, or name the packs in suss.json.",
  ),
  notCovered: info(
    "The project has no source that suss reads",
    "suss reads TypeScript, JavaScript, Python and Ruby. Check that this is the right folder.",
  ),
  readFailed: warning(
    "A read did not finish, so part of the project was left out",
    "Run the read alone to see its error, or raise --read-timeout or --read-memory.",
  ),
  packNeedsConfig: warning(
    "A pack was left out because it lacks a required option",
    "Give the pack a config file that sets the option.",
  ),
  packPathMissing: warning(
    "A pack's config names a path that does not exist",
    "Correct the path in the pack's config.",
  ),
  contractUnpaired: info(
    "The code neither serves nor calls any operation of a contract",
    "Check that the document describes this project, and that its paths have the same prefix as the routes.",
  ),
} satisfies Record<string, KindInfo>;
export type RunKind = keyof typeof RUN_KINDS;
