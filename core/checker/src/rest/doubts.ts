// Outcomes that a route lists, and that no request to it is known to reach.
import { type Predicate, readMetadata, type Transition, type ValueRef } from "@suss/behavioral-ir";

const PATH_FIELD = /^(url|originalUrl|path|pathname|path_info|fullpath|endpoint)$/;
const SITE_HEADER = /^(origin|referer|host|sec-fetch-site)$/i;
const SITE_IN_TEXT = /(?<![\w.])(origin|referer|host)\b(?![.(])/;
const BODY_TYPE = /content.?type/i;
const BODY_SIZE = /content.?length/i;
const PATH_IN_TEXT = /\b(req(uest)?|ctx)\.(url|originalUrl|path|endpoint)\b/;
/** The route's own path, with the parts that differ between requests. */
const SPELLED_PATH = /^\/[\w/.-]*\{/;
/** The server itself put the id there, so the record is missing only if it was deleted since. */
const FOUND_BY_SESSION = /\(\s*(\w+\s*[:=]\s*)?session(\[|\.get\()/;
/** So it is for the user whom a filter finds by a token that the server signed. */
const FOUND_BY_TOKEN = /\(\s*(\w+\s*[:=]\s*)?@?(payload|claims|decoded\w*)\[["':](sub|user_id)\b/;

export function isDoubtful(transition: Transition): boolean {
  const { conditions, output } = transition;
  const { catchUncertain, from } = readMetadata(transition, "wrappers");
  const [last] = conditions.slice(-1);
  // An error that nothing catches mostly guards against a state that cannot arise.
  const status = output.type === "response" && output.statusCode?.type === "literal" && output.statusCode.value;
  const isCrash = status === 500 && output.type === "response" && output.body?.type === "unknown";
  if (catchUncertain || isCrash || (last && lacksPathParameter(last))) return true;
  if (last && status === 404 && testsIn(last, isWrittenAs(FOUND_BY_SESSION))) return true;
  if (!from || !last) return false;
  if (status === 404 && testsIn(last, isWrittenAs(FOUND_BY_TOKEN))) return true;
  // Middleware that limits a body's size does what a body parser would.
  if (status === 413 && conditions.some((condition) => testsIn(condition, isBodySize, BODY_SIZE))) return true;
  // A wrapper may keep it for other paths, or for errors that other routes meet.
  return conditions.some((condition) => testsIn(condition, isPath, PATH_IN_TEXT) || testsIn(condition, isAnyError));
}

/** Whether middleware refuses for the site that a request comes from or names, which the project's own pages get right. */
export function refusesOtherSites(transition: Transition): boolean {
  const isSite = (value: ValueRef): boolean =>
    value.type === "derived"
      ? isSite(value.from)
      : value.type === "input" && value.path[0] === "headers" && SITE_HEADER.test(value.path[1] ?? "");
  const deciding = transition.conditions.slice(-2);
  return (
    readMetadata(transition, "wrappers").from !== undefined &&
    deciding.some((each) => testsIn(each, isSite, SITE_IN_TEXT))
  );
}

/** Whether an outcome is kept for one type of request body, which a call's summary does not give. */
export function dependsOnBodyType({ conditions }: Transition): boolean {
  const isType = (value: ValueRef): boolean =>
    value.type === "derived" ? isType(value.from) : value.type === "input" && BODY_TYPE.test(value.path.join());
  return conditions.some((condition) => testsIn(condition, isType, BODY_TYPE));
}

/** What a `catch` is entered with when nothing was seen to throw. */
function isAnyError(value: ValueRef): boolean {
  return value.type === "derived"
    ? isAnyError(value.from)
    : value.type === "unresolved" && value.sourceText === "error";
}

function isBodySize(value: ValueRef): boolean {
  return BODY_SIZE.test(JSON.stringify(value));
}

function isWrittenAs(pattern: RegExp): (value: ValueRef) => boolean {
  return (value) => value.type === "unresolved" && pattern.test(value.sourceText);
}

function lacksPathParameter(predicate: Predicate, holds = true): boolean {
  if (predicate.type === "negation") return lacksPathParameter(predicate.operand, !holds);
  if (predicate.type !== "truthinessCheck" || predicate.negated !== holds || predicate.subject.type !== "input")
    return false;
  return predicate.subject.path.length === 2 && predicate.subject.path[0] === "params";
}

/** Whether a condition tests such a value. `spelled` finds one in a test that is kept as text. */
function testsIn(predicate: Predicate, isSubject: (value: ValueRef) => boolean, spelled?: RegExp): boolean {
  switch (predicate.type) {
    case "negation":
      return testsIn(predicate.operand, isSubject, spelled);
    case "compound":
      return predicate.operands.some((operand) => testsIn(operand, isSubject, spelled));
    case "comparison":
      return isSubject(predicate.left) || isSubject(predicate.right);
    case "call":
      return predicate.args.some(isSubject);
    case "opaque":
      return spelled?.test(predicate.sourceText) ?? false;
    default:
      return isSubject(predicate.subject);
  }
}

function isPath(value: ValueRef): boolean {
  if (value.type === "derived") return isPath(value.from);
  if (value.type === "dependency") return PATH_IN_TEXT.test(value.name);
  if (value.type === "unresolved") return PATH_IN_TEXT.test(value.sourceText) || SPELLED_PATH.test(value.sourceText);
  return value.type === "input" && PATH_FIELD.test(value.path[0] ?? "");
}
