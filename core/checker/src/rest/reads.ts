import type { Transition, TypeShape } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import { type Finding, type FindingSide, finding, sideOf } from "../finding.js";
import { type FieldRead, fieldName, fieldOf, ITEMS, lacks, mayHold, omits, POSITION, variantsOf } from "./bodies.js";
import { admits, type Consumer } from "./consumer.js";
import { dependsOnBodyType } from "./doubts.js";
import { between, type Endpoint } from "./endpoint.js";
import { answersOf, isFailure, isSuccess, type Response, transitionsOf } from "./responses.js";
import { FLAGS } from "./returned-bodies.js";

const COMPLAINT = /^error(s|_?[mM](essage|sg))?$/;
const ENVELOPE = /^(data|result|payload|body|response)$/;

export interface BadRead {
  field: string;
  responses: Response[];
  readers: Transition[];
}

/**
 * The fields that the consumer reads, untested, from responses whose bodies are all `bad` for them. A way that
 * successes take is judged by each success status. A way for failures is judged by all of them together.
 */
export function badReads(
  consumer: Consumer,
  responses: readonly Response[],
  bad: (body: TypeShape, path: string[]) => boolean,
): BadRead[] {
  const failures = responses.filter(isFailure);
  const onSuccess = consumer.ways.filter((way) => responses.some((each) => isSuccess(each) && admits(way, each)));
  const readOnSuccess = onSuccess.flatMap(({ reads }) => reads.map(({ path }) => path));
  const readForSuccess = new Set(readOnSuccess.map(fieldName));
  const comparesBody = consumer.ways.some(({ tests }) =>
    tests.some(({ part, asks }) => part.of === "body" && asks === "compare"),
  );
  const readFrom = (field: string): Response[] => {
    const readers = onSuccess.filter(({ reads }) => reads.some(({ path }) => fieldName(path) === field));
    return responses.filter((each) => isSuccess(each) && readers.some((way) => admits(way, each)));
  };
  // As in `body.rows ?? body.data.rows`, where the first is there.
  const isOptionalEnvelope = (field: string, successes: readonly Response[]): boolean =>
    ENVELOPE.test(field) &&
    readOnSuccess.some(
      ([outer, ...inner]) =>
        outer === field && readForSuccess.has(fieldName(inner)) && successes.some(({ body }) => !bad(body, inner)),
    );
  // A wrapper takes every body out of its envelope, also where a write is only acknowledged.
  const isEmptyEnvelope = (field: string, successes: readonly Response[]): boolean =>
    ENVELOPE.test(field) &&
    consumer.call.method !== "GET" &&
    successes.length > 0 &&
    successes.every(isAcknowledgement) &&
    !readOnSuccess.some((path) => path[0] === field && path.length > 1);
  const found = consumer.ways.flatMap((way) => {
    const successes = responses.filter((response) => isSuccess(response) && admits(way, response));
    const taken = successes.length > 0 ? [] : failures.filter((response) => admits(way, response));
    const groups = [...groupBy(successes, ({ label }) => label).values(), ...(taken.length > 0 ? [taken] : [])];
    return way.reads.flatMap(({ path, hasFallback }) => {
      const field = fieldName(path);
      if (hasFallback || consumer.tested.has(field)) return [];
      const gates = gatesOf(consumer.call, path[0] ?? "");
      const { when = [] } = consumer.call.http.readsOnlyWhen?.find((each) => fieldName(each.field) === field) ?? {};
      const mayBeRead = ({ body }: Response): boolean =>
        when.every((gate) => mayHold(gate, body)) &&
        !gates.some((gate) => lacks(body, [gate]) || isFalse(body, gate)) &&
        !(consumer.call.http.checksForList && body.type === "array" && path[0] !== ITEMS);
      // Where the body is tested at all, its message is read for the responses that fail the test.
      const asksFlag = way.reads.some((read) => read.hasFallback && FLAGS.includes(fieldName(read.path)));
      if ((consumer.tested.size > 0 || asksFlag) && COMPLAINT.test(field)) return [];
      if (comparesBody && successes.length > 0 && field === "message") return [];
      // A test of the body that these bodies do not decide may keep the read for the response that has the field.
      if (comparesBody && successes.length > 0 && readFrom(field).some(({ body }) => !bad(body, path))) return [];
      // A field that is taken out before the status is tested shows on the failure's way too.
      if (taken.length > 0 && readForSuccess.has(field)) return [];
      if (isDetail(path, way.reads, taken)) return [];
      const inEnvelope = readOnSuccess.filter((other) => isInEnvelope(other, path));
      if (inEnvelope.some((other) => successes.some(({ body }) => !bad(body, other.slice(0, 1))))) return [];
      const respelled = readOnSuccess.filter((other) => isOtherSpelling(other, path));
      if (respelled.some((other) => successes.some(({ body }) => !bad(body, other)))) return [];
      if (isOptionalEnvelope(field, successes) || isEmptyEnvelope(field, successes)) return [];
      const isFirstBad = ({ body }: Response): boolean => bad(body, path) && !bad(body, path.slice(0, -1));
      const marksFailure = failures.some(({ body }) => couldHold(body, path) && !lacks(body, path));
      // Where one status carries several bodies, code that serves them all reads each field of some. So it is beside a refusal,
      // and where the type of the request's body chooses the status.
      const isOfAnother = (group: Response[]): boolean =>
        responses.some(
          (other) =>
            isSuccess(other) &&
            !bad(other.body, path) &&
            (other.label === group[0]?.label ||
              isRefusal(group[0]) ||
              transitionsOf(group).every(dependsOnBodyType) ||
              asksWhich(way.reads, group, other)),
        );
      const wrong = groups
        .filter((group) => group.some(mayBeRead) && group.every(isFirstBad) && !isOfAnother(group))
        .flat();
      const meantForFailures = marksFailure && successes.every(({ body }) => lacks(body, path));
      return wrong.length === 0 || meantForFailures ? [] : [{ field, wrong, reader: way.transition }];
    });
  });
  return [...groupBy(found, ({ field }) => field)].map(([field, reads]) => ({
    field,
    responses: [...new Set(reads.flatMap(({ wrong }) => wrong))],
    readers: reads.map(({ reader }) => reader),
  }));
}

/** Whether the code asks for a field that these responses have and the other lacks, which tells them apart. */
function asksWhich(reads: readonly FieldRead[], group: readonly Response[], other: Response): boolean {
  const has = ({ body }: Response, path: string[]): boolean => body.type === "record" && !lacks(body, path);
  return reads.some(
    ({ path, hasFallback }) => hasFallback && lacks(other.body, path) && group.every((each) => has(each, path)),
  );
}

/** The fields without which this one is not read. */
function gatesOf({ http: { readsOnlyWith = {} } }: Endpoint, field: string): string[] {
  const chain = new Set([field]);
  for (const each of chain) if (Object.hasOwn(readsOnlyWith, each)) chain.add(readsOnlyWith[each] as string);
  return [...chain].slice(1);
}

function couldHold(body: TypeShape, [first = ""]: readonly string[]): boolean {
  const isItem = first === ITEMS || POSITION.test(first);
  return variantsOf(body).some(({ type }) => type === "array" || (type === "record" && !isItem));
}

function isAcknowledgement({ body }: Response): boolean {
  return variantsOf(body).every(
    (each) =>
      each.type === "record" && Object.keys(each.properties).every((name) => [...FLAGS, "message"].includes(name)),
  );
}

/** A failure that is sent with the status of a success. */
function isRefusal(response: Response | undefined): boolean {
  return response?.body.type === "record" && isSuccess(response) && Object.hasOwn(response.body.properties, "error");
}

function isFalse(body: TypeShape, field: string): boolean {
  const shape = fieldOf(body, [field]);
  return shape.type === "literal" && shape.value === false;
}

/** Beside a field that the failures have, or an inner one with a fallback, the others are details that only some errors carry. */
function isDetail(path: string[], reads: readonly FieldRead[], failures: readonly Response[]): boolean {
  const beside = reads.filter((read) => read.path.length === path.length);
  const isOptional = (read: FieldRead): boolean => read.hasFallback && path.length > 1 && read.path[0] === path[0];
  return failures.some(
    ({ body }) => body.type === "record" && beside.some((read) => isOptional(read) || !lacks(body, read.path)),
  );
}

/** Code that takes a body out of its envelope if it has one reads each field at both depths. */
function isInEnvelope([outer = "", ...inner]: string[], path: string[]): boolean {
  return ENVELOPE.test(outer) && fieldName(inner) === fieldName(path);
}

/** Code that allows for two versions of a body reads `user_id` beside `userId` or `user.id`. */
function isOtherSpelling(other: string[], path: string[]): boolean {
  const letters = (names: string[]): string => names.join("").replaceAll("_", "").toLowerCase();
  return fieldName(other) !== fieldName(path) && letters(other) === letters(path);
}

export function labelsOf(responses: readonly Response[]): string {
  return [...new Set(responses.map(({ label }) => label))].sort().join(" or ");
}

export function misreads(provider: Endpoint, consumer: Consumer, missed: readonly Response[]): Finding[] {
  if (!canJudgeReads(provider)) return [];
  const { responses, complete } = answersOf(provider);
  return badReads(consumer, responses, omits)
    .filter((read) => read.responses.every((each) => !missed.includes(each) && (complete || isSuccess(each))))
    .map(({ field, responses, readers }) =>
      misreadOf(provider, responses, sideOf(consumer.call.summary, readers, field)),
    );
}

export function canJudgeReads(provider: Endpoint): boolean {
  const { responses, outcomeUnread } = answersOf(provider);
  // The client follows such a redirect, and reads the body of another route.
  return !outcomeUnread && !responses.some(({ label }) => /^30[78]$/.test(label));
}

export function misreadOf(provider: Endpoint, responses: readonly Response[], consumer: FindingSide): Finding {
  return finding("misreadProviderResponse", {
    boundary: provider.binding,
    provider: sideOf(provider.summary, transitionsOf(responses)),
    consumer,
    aspect: "read",
    description: `Consumer reads "${consumer.field}" but the provider's ${labelsOf(responses)} body has no such field`,
  });
}

/** Statuses with several bodies that the consumer reads in one way. */
export function untoldBodies(provider: Endpoint, consumer: Consumer, missed: readonly Response[]): Finding[] {
  if (consumer.tested.size > 0) return [];
  const read = answersOf(provider).responses.filter(
    (response) => !missed.includes(response) && consumer.ways.some((way) => way.reads.length && admits(way, response)),
  );
  const fields = new Set(consumer.ways.flatMap(({ reads }) => reads.map(({ path }) => fieldName(path))));
  return [...groupBy(read, ({ label }) => label)].flatMap(([label, responses]) => {
    const bodies = responses.flatMap(({ body }) => (body.type === "record" && !body.spreads?.length ? [body] : []));
    const [first, ...rest] = bodies.map(({ properties }) => properties);
    // A consumer that reads a failure's message passes the difference on.
    const isShown = (field: string): boolean => responses.every(isFailure) && fields.has(field);
    if (!first || !rest.some((other) => differences(first, other).some((field) => !isShown(field)))) return [];
    return finding("unhandledProviderCase", {
      ...between(provider, consumer.call),
      provider: sideOf(provider.summary, transitionsOf(responses)),
      severity: "info",
      description: `Provider produces status ${label} with different bodies but the consumer does not tell them apart`,
    });
  });
}

function differences(a: Record<string, TypeShape>, b: Record<string, TypeShape>): string[] {
  return Object.keys({ ...a, ...b }).filter((name) => {
    const [left, right] = [a[name], b[name]];
    return !left || !right || (left.type === "literal" && right.type === "literal" && left.value !== right.value);
  });
}
