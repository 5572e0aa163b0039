// A route requires a field when a request without it can only end in a 4xx. This reads that off the conditions.
import {
  type BehavioralSummary,
  type Input,
  isOptionalShape,
  type Predicate,
  readMetadata,
  requestPaths,
  type Transition,
  type TypeShape,
  type ValueRef,
} from "@suss/behavioral-ir";

/** From the top of the request, as in `["body", "user", "email"]`. */
type Field = string[];
type Verdict = boolean | undefined;

const NOTHING = new Set(["undefined", "NoneType", "NilClass"]);
const TIDYING = /^(trim|strip|lower|upper|to(Lower|Upper)Case)$/;
const EMPTY = /^(""|''|\[\]|\{\}|None|False|0)$/;

/** A model may give a field another name than the request has for it, and then the model says what is required. */
const RENAMED = "renamed";

/** The fields that were read from a set which also holds the variables of the path. */
const merged = new WeakSet<Field>();

/** Adds the fields that a route's guards require to `http.accepts`. */
export function withGuardedFields(summary: BehavioralSummary): BehavioralSummary {
  const { kind, identity, inputs, transitions, metadata } = summary;
  if (kind === "client" || identity.boundaryBinding?.semantics.name !== "rest") return summary;
  const { method, path } = Object(identity.boundaryBinding.semantics);
  const refusals = transitions.filter((each) => statusOf(each) >= 400 && statusOf(each) < 500);
  const isRead = !summary.gaps.some(({ type }) => type === "unreadOutcome");
  const served = isRead ? transitions.filter((each) => each.output.type !== "throw" && statusOf(each) < 400) : [];
  const tested = refusals.flatMap(({ conditions }) => conditions.flatMap((each) => fieldsTested(each, inputs)));
  const required = [...new Map(tested.map((field) => [field.join("\n"), field])).values()].filter((field) => {
    if (merged.has(field) && path?.includes(`{${field[1]}}`)) return false;
    if (inputs.some((input) => hasDefault(input, field) || declaredShape(input, field) === RENAMED)) return false;
    const verdict = (predicate: Predicate): Verdict => withoutField(predicate, field, inputs);
    const isBarred = ({ conditions }: Transition): boolean => conditions.some((each) => verdict(each) === false);
    // A wrapper's guards are not among the handler's conditions, so they are followed on their own.
    const isRefused = (each: Transition): boolean => isCertain(each, refusals, verdict) && !isLastResort(each, served);
    return (served.length > 0 && served.every(isBarred)) || refusals.some(isRefused);
  });
  if (required.length === 0) return summary;
  const accepts = { ...readMetadata(summary, "http").accepts };
  // A GET has no body, so a field of merged parameters can only be in its query.
  for (const [written, ...names] of required) {
    const part = method === "GET" && written === "body" ? "query" : written;
    if (part === "body" || part === "query") accepts[part] = requiring(accepts[part], names);
  }
  if (method !== "GET" && required.some((field) => merged.has(field))) accepts.merged = true;
  return { ...summary, metadata: { ...metadata, http: { ...Object(metadata?.http), accepts } } };
}

/** A parameter, or a model's field, that may be left out and is never null then has a value of its own. */
function hasDefault(input: Input, field: Field): boolean {
  const shape = input.type === "parameter" && input.field === field[1] ? input.shape : declaredShape(input, field);
  const types = shape !== RENAMED && shape?.type === "union" ? shape.variants.map(({ type }) => type) : [];
  return types.includes("undefined") && !types.includes("null");
}

/** What the model of a parameter says of a field. */
function declaredShape(input: Input, field: Field): TypeShape | typeof RENAMED | null {
  if (input.type !== "parameter" || !input.role) return null;
  const [start = []] = requestPaths([input], input.name, []);
  if (start.length === 0 || start.some((name, index) => field[index] !== name)) return null;
  let shape = input.shape;
  for (const name of field.slice(start.length)) {
    const record = (shape?.type === "union" ? shape.variants : [shape]).find((each) => each?.type === "record");
    if (record?.type !== "record") return null;
    if (!Object.hasOwn(record.properties, name)) return RENAMED;
    shape = record.properties[name] ?? null;
  }
  return shape;
}

function statusOf({ output }: Transition): number {
  return output.type === "response" && output.statusCode?.type === "literal" ? Number(output.statusCode.value) : 0;
}

/** Whether the request takes this refusal, or leaves its path only for another refusal. */
function isCertain({ conditions }: Transition, refusals: Transition[], verdict: (test: Predicate) => Verdict): boolean {
  const verdicts = conditions.map(verdict);
  if (verdicts.includes(false) || !verdicts.includes(true)) return false;
  const spelled = conditions.map(spell);
  return conditions.every((condition, index) => {
    if (verdicts[index]) return true;
    const opposite: Predicate =
      condition.type === "negation" ? condition.operand : { type: "negation", operand: condition };
    const turning = new Set([...spelled.slice(0, index), spell(opposite)]);
    return refusals.some(
      (other) => other.conditions.length > 0 && other.conditions.every((each) => turning.has(spell(each))),
    );
  });
}

/** A refusal after a loop has no condition for the rounds that answered before it. */
function isLastResort({ conditions }: Transition, served: readonly Transition[]): boolean {
  return served.some((success) => {
    const held = new Set(success.conditions.map(spell));
    return conditions.every((each) => held.has(spell(each)));
  });
}

const spellings = new WeakMap<Predicate, string>();

function spell(predicate: Predicate): string {
  if (predicate.type === "negation") return `!${spell(predicate.operand)}`;
  const spelled = spellings.get(predicate) ?? JSON.stringify(predicate);
  spellings.set(predicate, spelled);
  return spelled;
}

function fieldsTested(predicate: Predicate, inputs: readonly Input[]): Field[] {
  if (predicate.type === "negation") return fieldsTested(predicate.operand, inputs);
  if (predicate.type === "compound") return predicate.operands.flatMap((each) => fieldsTested(each, inputs));
  const field = subjectOf(predicate, inputs);
  return field && field.length > 1 && field.at(-1) !== "length" ? [field] : [];
}

function subjectOf(predicate: Predicate, inputs: readonly Input[]): Field | undefined {
  if (predicate.type === "propertyExists") return fieldOf(predicate.subject, inputs, [predicate.property]);
  if (predicate.type === "comparison") return fieldOf(predicate.left, inputs, []);
  if (predicate.type === "truthinessCheck") return fieldOf(withoutTidying(predicate.subject), inputs, []);
  return "subject" in predicate ? fieldOf(predicate.subject, inputs, []) : undefined;
}

/** Neither trimming nor an empty default makes a missing field true, as in `data.get("name", "").strip()`. */
function withoutTidying(value: ValueRef): ValueRef {
  if (value.type !== "derived" || value.derivation.type !== "methodCall") return value;
  const { method, args } = value.derivation;
  if (TIDYING.test(method)) return withoutTidying(value.from);
  const hasEmptyDefault = method === "get" && args.length === 2 && EMPTY.test(args[1] ?? "");
  return hasEmptyDefault ? { ...value, derivation: { ...value.derivation, args: args.slice(0, 1) } } : value;
}

function fieldOf(value: ValueRef, inputs: readonly Input[], rest: string[]): Field | undefined {
  if (value.type === "derived") {
    const step = value.derivation;
    const keepsAbsence = step.type === "awaited" || (step.type === "methodCall" && step.method === "present?");
    if (keepsAbsence) return fieldOf(value.from, inputs, rest);
    const name = fieldTaken(step);
    return name === undefined ? undefined : fieldOf(value.from, inputs, [name, ...rest]);
  }
  if (value.type !== "input") return undefined;
  // Where the query and the body are merged, either may hold the field.
  const spellings = requestPaths(inputs, value.inputRef, [...value.path, ...rest]);
  const field = spellings.at(-1) ?? [];
  if (spellings.length > 1) merged.add(field);
  const isPlain = field.every((name) => /^[\w$-]+$/.test(name));
  return isPlain && (field[0] === "body" || field[0] === "query") ? field : undefined;
}

function fieldTaken(step: Extract<ValueRef, { type: "derived" }>["derivation"]): string | undefined {
  if (step.type === "propertyAccess") return step.property;
  if (step.type === "destructured") return step.field;
  // With a second argument, `get` has a value for a field that is missing.
  const isLookUp = step.type === "methodCall" && step.method === "get" && step.args.length === 1;
  return isLookUp ? /^["']([\w-]+)["']$/.exec(step.args[0] ?? "")?.[1] : undefined;
}

/** What a test gives when the request lacks the field. */
function withoutField(predicate: Predicate, field: Field, inputs: readonly Input[]): Verdict {
  if (predicate.type === "negation") {
    const inner = withoutField(predicate.operand, field, inputs);
    return inner === undefined ? undefined : !inner;
  }
  if (predicate.type === "compound") {
    const decisive = predicate.op === "or";
    const verdicts = predicate.operands.map((operand) => withoutField(operand, field, inputs));
    if (verdicts.includes(decisive)) return decisive;
    return verdicts.includes(undefined) ? undefined : !decisive;
  }
  const subject = subjectOf(predicate, inputs);
  if (!subject || field.some((name, index) => subject[index] !== name)) return undefined;
  switch (predicate.type) {
    case "truthinessCheck":
    case "propertyExists":
      return predicate.negated;
    case "nullCheck":
      return !predicate.negated;
    case "typeCheck":
      return NOTHING.has(predicate.expectedType);
    case "comparison": {
      const { op, right } = predicate;
      const isValue = right.type === "literal" && right.value !== null;
      return isValue && (op === "eq" || op === "neq") ? op === "neq" : undefined;
    }
    default:
      return undefined;
  }
}

function requiring(shape: TypeShape | undefined, [name, ...rest]: string[]): TypeShape {
  const variants = shape?.type === "union" ? shape.variants : shape ? [shape] : [];
  const present = variants.filter((variant) => !isOptionalShape(variant));
  const [only = { type: "unknown" }] = present;
  if (present.length > 1) return { type: "union", variants: present };
  if (name === undefined || (only.type !== "record" && only.type !== "unknown")) return only;
  const properties = only.type === "record" ? only.properties : {};
  const known = Object.hasOwn(properties, name) ? properties[name] : undefined;
  return { type: "record", properties: { ...properties, [name]: requiring(known, rest) } };
}
