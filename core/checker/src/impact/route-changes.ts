import { type TypeShape, unionOf } from "@suss/behavioral-ir";
import { describeShape } from "../describe.js";
import { fieldName, fieldOf, fieldsRead, lacks } from "../rest/bodies.js";
import { consumerOf } from "../rest/consumer.js";
import type { Endpoint } from "../rest/endpoint.js";
import { acceptedBy, PART_NAMES, REQUEST_PARTS, type RequestPart, refusals } from "../rest/requests.js";
import { answersOf, isFailure, isSuccess, type Response } from "../rest/responses.js";
import { unhandled } from "../rest/statuses.js";
import { fieldChanges, type InputChange, inputChanges } from "./fields.js";
import { compatible, dependent, type Impact, incompatible, type Reliance } from "./verdict.js";

export interface Caller {
  call: Endpoint;
  /** False when the call may go to another route. */
  exact: boolean;
}

type Judge = (description: string, relies: (call: Endpoint) => Reliance) => Impact;

/** The changes to one route that its callers could notice. */
export function routeChanges(before: Endpoint, after: Endpoint, callers: readonly Caller[]): Impact[] {
  const judge: Judge = (description, reliance) => {
    const dependents = callers.map(({ call, exact }) => {
      const relies = reliance(call);
      return dependent(call.summary, relies === "yes" && (!exact || call.http.urlChoices) ? "perhaps" : relies);
    });
    return incompatible(after.key, description, dependents);
  };
  const inputs = REQUEST_PARTS.flatMap((part) => requestChanges(before, after, part, judge));
  if (answersOf(before).outcomeUnread || answersOf(after).outcomeUnread) return inputs;
  return [...inputs, ...statusChanges(before, after, judge), ...bodyChanges(before, after, judge)];
}

function requestChanges(before: Endpoint, after: Endpoint, part: RequestPart, judge: Judge): Impact[] {
  const accepted = acceptedBy(after, part);
  return (accepted ? inputChanges(acceptedBy(before, part), accepted) : []).map((input) => {
    const subject = `The ${PART_NAMES[part]} "${fieldName(input.path)}"`;
    if (input.change === "added") return compatible(after.key, `${subject} is new and optional`);
    const description = input.change === "required" ? `${subject} is now required` : `${subject} accepts fewer values`;
    return judge(description, (call) => sendsAmiss(after, call, part, input));
  });
}

function sendsAmiss(route: Endpoint, call: Endpoint, part: RequestPart, { change, path }: InputChange): Reliance {
  if (refusals(route, call, part).some((refusal) => fieldName(refusal.path) === fieldName(path))) return "yes";
  const sent = call.http.sends?.[part];
  if (!sent) return "perhaps";
  if (sent.type === "undefined" || lacks(sent, path)) return "no";
  if (change === "narrowed") return fieldOf(sent, path).type === "literal" ? "no" : "perhaps";
  const holder = fieldOf(sent, path.slice(0, -1));
  return holder.type === "record" && Object.hasOwn(holder.properties, path.at(-1) ?? "") ? "no" : "perhaps";
}

function statusChanges(before: Endpoint, after: Endpoint, judge: Judge): Impact[] {
  const [earlier, later] = [answersOf(before), answersOf(after)];
  const onlyIn = (these: Response[], those: Response[]): Response[] =>
    these.filter((response) => response.certain && !those.some(({ label }) => label === response.label));
  // A status that went behind an unread call has not gone, and one that came out from behind it is not new.
  const added = earlier.complete || !later.complete ? onlyIn(later.responses, earlier.responses) : [];
  const gone = later.complete || !earlier.complete ? onlyIn(earlier.responses, later.responses) : [];
  const removals = gone.map((response) => {
    const description = `Status ${response.label} is no longer sent`;
    const isReplaced = added.some((other) => isFailure(other) === isFailure(response));
    if (isFailure(response) && !isReplaced) return compatible(after.key, description);
    return judge(description, (call) => {
      if (consumerOf(call).named.has(response.min)) return "yes";
      return call.http.responseUse === "returned" || consumerOf(call).passesStatusOn ? "perhaps" : "no";
    });
  });
  const additions = added.map((response) => {
    const description = `Status ${response.label} is new`;
    const misses = (call: Endpoint): boolean =>
      !call.http.responseUse && unhandled(consumerOf(call), later.responses).includes(response);
    const verdict = judge(description, (call) => (misses(call) ? "perhaps" : "no"));
    return verdict.affected.length > 0 ? verdict : compatible(after.key, description);
  });
  return [...removals, ...additions];
}

function bodyChanges(before: Endpoint, after: Endpoint, judge: Judge): Impact[] {
  const successBody = (route: Endpoint): TypeShape =>
    unionOf(answersOf(route).responses.flatMap((response) => (isSuccess(response) ? [response.body] : [])));
  return fieldChanges(successBody(before), successBody(after)).map(({ change, path, before: was, after: now }) => {
    const subject = path.length > 0 ? `The response field "${fieldName(path)}"` : "The response body";
    if (change === "added") return compatible(after.key, `${subject} is new`);
    const what = change === "dropped" ? "is removed" : `changes from ${describeShape(was)} to ${describeShape(now)}`;
    return judge(`${subject} ${what}`, (call) => readsField(call, path));
  });
}

function readsField({ http, summary }: Endpoint, path: string[]): Reliance {
  if (http.responseUse === "ignored") return "no";
  const bodies = summary.transitions.flatMap(({ expectedInput }) =>
    expectedInput?.type === "record" ? (expectedInput.properties.body ?? []) : [],
  );
  const own = bodies.flatMap((body) => fieldsRead(body).map((field) => field.path));
  const beyond = (http.reliedOn ?? []).flatMap(({ field, bareField = field }) => [field, bareField]);
  if ([...own, ...beyond].some((read) => path.every((name, index) => read[index] === name))) return "yes";
  const isUnread = http.responseUse === "returned" || summary.gaps.some(({ type }) => type === "unreadOutcome");
  return isUnread || bodies.some((body) => !lacks(body, path)) ? "perhaps" : "no";
}
