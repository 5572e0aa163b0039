// Where each parameter comes from, and whether a request can get it wrong.
import type { TypeShape } from "@suss/behavioral-ir";
import type { PackContext, Slot, Value } from "@suss/extractor";
import { describeField, type Field, fieldShape, typeShape, unwrap, validatorsOf } from "@suss/pack-pydantic";
import { HTTP_EXCEPTION } from "./responses.js";
import { stateOf } from "./state.js";

type Source = keyof typeof SOURCES;

const SOURCES = {
  Path: { role: "pathParams", part: "params" },
  Query: { role: "queryParams", part: "query" },
  Header: { role: "headers", part: "headers" },
  Cookie: { role: "cookies", part: "cookies" },
  Body: { role: "requestBody", part: "body" },
  Form: { role: "requestBody", part: "body" },
  File: { role: "requestBody", part: "body" },
};
const MARKER = `{fastapi,fastapi.params,fastapi.param_functions}.{${Object.keys(SOURCES)}}()`;
const CONSTRAINTS = ["gt", "ge", "lt", "le", "min_length", "max_length", "pattern", "regex", "multiple_of"];
const VALIDATION_FAILURE: TypeShape = {
  type: "record",
  properties: { detail: { type: "array", items: { type: "unknown" } } },
};

export function readParameter(slot: Slot, context: PackContext): Value {
  const provided = providedValue(slot.annotation, context);
  if (provided) return provided;
  if (isSuppliedOtherwise(slot, context)) {
    context.gap(`What supplies the parameter ${slot.name} was not read, and may reject the request.`);
    return context.unknown(slot.annotation);
  }
  const state = stateOf(context);
  const field = describeField(slot, MARKER, context);
  const source = sourceOf(slot, context);
  const alias = context.string(field.options.get("alias"));
  const name = alias ?? (source === "Header" ? slot.name.replaceAll("_", "-") : slot.name);
  const shape = fieldShape(field, context);
  const isModel = variantsOf(slot.annotation, context).some(({ kind }) => kind === "class");
  const isEmbedded = context.truth(field.options.get("embed")) === true;

  const isPlainQuery = source === "Query" && !isModel && !mayBeModel(slot, context);
  const mayBeLeftOut = field.isRequired && source !== "Path";
  state.mayBeInvalid ||= source === "Body" || (mayBeLeftOut && !isPlainQuery) || isChecked(field, context);
  state.requiresQuery ||= mayBeLeftOut && isPlainQuery;
  state.isBodyUnread ||= source === "Form" || source === "File";
  if (source === "Body") state.body.set(name, { shape, isEmbedded });
  const mayBeBody = source === "Query" && mayBeModel(slot, context);
  if (mayBeBody) state.isBodyUnread = true;
  else if (source === "Query") Object.assign(state.query, isModel ? propertiesOf(shape) : { [name]: shape });

  const { role, part } = SOURCES[source];
  const isWhole = source === "Body" ? !isEmbedded : isModel;
  const position = state.parameters++;
  const declared = {
    type: "parameter" as const,
    name: slot.name,
    position,
    role,
    shape,
    ...(!isWhole && { field: name }),
  };
  const value = context.input(slot.name, { path: isWhole ? [part] : [part, name], type: slot.annotation, declared });
  // What the handler's guards ask of it would be taken for a demand on the query.
  if (mayBeBody) return context.unknown(slot.annotation);
  if (isModel) runValidators(slot, context);
  // A default is not validated.
  const isNeverMissing = field.isRequired || (field.fallback?.kind === "literal" && !context.isNothing(field.fallback));
  return context.enforceType(value, isNeverMissing ? undefined : "fields");
}

/** What a validator raises becomes the 422, unless it is an HTTP error. */
function runValidators({ annotation }: Slot, context: PackContext): void {
  const mayAnswer = (fn: Value): boolean =>
    /HTTP\w*(Exception|Error)/.test(context.readText(context.signature(fn)?.file ?? "") ?? "");
  for (const model of variantsOf(annotation, context))
    for (const validator of validatorsOf(model, context).filter(mayAnswer))
      context.intercept(
        () => context.call(validator, { args: [context.unknown(model)], open: true }),
        (error) => (context.is(error, HTTP_EXCEPTION) ? context.raise(error) : undefined),
      );
}

export function requireForm(context: PackContext): Value {
  Object.assign(stateOf(context), { mayBeInvalid: true, isBodyUnread: true });
  return context.input("form", { path: ["body"] });
}

/** FastAPI collects what is wrong with a request while it solves the dependencies, and reports it afterwards. */
export function rejectInvalidRequest(context: PackContext): void {
  const { mayBeInvalid, requiresQuery, query, isBodyUnread } = stateOf(context);
  const body = isBodyUnread ? undefined : bodyShape(context);
  const accepts = { ...(body && { body }), query: { type: "record", properties: query }, coerces: true };
  if (body || Object.keys(query).length > 0) context.annotate("http", { accepts });
  if (!mayBeInvalid && !requiresQuery) return;
  context.branch(context.not(context.undecided(mayBeInvalid ? "the request is valid" : "the query is complete")), () =>
    context.raise(
      context.error("fastapi.exceptions.RequestValidationError", { status: 422, shape: VALIDATION_FAILURE }),
    ),
  );
}

/** A single body parameter is the whole body. Several are its fields. */
function bodyShape(context: PackContext): TypeShape | undefined {
  const parameters = [...stateOf(context).body];
  const only = parameters[0]?.[1];
  if (!only || (parameters.length === 1 && !only.isEmbedded)) return only?.shape;
  return { type: "record", properties: Object.fromEntries(parameters.map(([name, { shape }]) => [name, shape])) };
}

const propertiesOf = (shape: TypeShape): Record<string, TypeShape> => (shape.type === "record" ? shape.properties : {});

/** What FastAPI passes because of a parameter's type alone. */
function providedValue(annotation: Value | undefined, context: PackContext): Value | undefined {
  const [type] = variantsOf(annotation, context);
  const is = (names: string): boolean => context.is(type, `{fastapi,starlette}.**{${names}}`);
  if (is("Request,HTTPConnection")) return context.role("request");
  if (context.is(type, "dishka.**FromDishka")) return context.unknown(unwrap(annotation, context).attached[0]);
  if (is("Response")) return context.role("outgoing");
  if (is("BackgroundTasks")) return context.library("fastapi.BackgroundTasks()");
  return is("SecurityScopes") ? context.record([["scopes", context.list(stateOf(context).scopes)]], true) : undefined;
}

/** FastAPI refuses to start with a plain class as a body, so something else must have changed the signature. */
function isSuppliedOtherwise(slot: Slot, context: PackContext): boolean {
  const [type, another] = markerOf(slot, context) ? [] : variantsOf(slot.annotation, context);
  if (type?.kind !== "class" || another || context.method(type, "__init__")?.kind !== "function") return false;
  return context.ancestors(type).every((base) => base.kind === "class" || context.is(base, "{typing,abc}.**"));
}

function markerOf({ fallback, annotation }: Slot, context: PackContext): Value | undefined {
  return [fallback, ...unwrap(annotation, context).attached].find((value) => context.is(value, MARKER));
}

/** A type that was not read, or that a library defines, may be a model, which would make the parameter the body. */
function mayBeModel(slot: Slot, context: PackContext): boolean {
  const isUnread = (type: Value): boolean =>
    context.typeParts(type)?.form === "unknown" ||
    (type.kind === "unknown" && typeShape(type, "output", context).type === "unknown");
  return !markerOf(slot, context) && variantsOf(slot.annotation, context).some(isUnread);
}

function sourceOf(slot: Slot, context: PackContext): Source {
  const stated = /(\w+)\(\)$/.exec(context.libraryPath(markerOf(slot, context)) ?? "")?.[1];
  if (stated) return stated as Source;
  const hole = new RegExp(`\\{${slot.name}[:*}]`);
  const isInPath = context.fromRoute(`path has ${slot.name}`, ({ path }) => String(hole.test(path)));
  if (context.truth(context.compare("eq", isInPath, context.literal("true")))) return "Path";
  const variants = variantsOf(slot.annotation, context);
  const items = variants.map((type) => context.typeParts(type)?.args[0] ?? type);
  if (items.some((type) => context.is(type, "{fastapi,starlette}.**UploadFile"))) return "File";
  const isStructured = (type: Value): boolean =>
    (type.kind === "class" && !context.is(type, "builtins.{str,int}")) ||
    ["array", "dictionary"].includes(context.typeParts(type)?.form ?? "");
  return variants.some(isStructured) ? "Body" : "Query";
}

function variantsOf(annotation: Value | undefined, context: PackContext): Value[] {
  const { type } = unwrap(annotation, context);
  const parts = context.typeParts(type);
  if (parts?.form === "union") return parts.args.flatMap((variant) => variantsOf(variant, context));
  return type && parts?.form !== "null" ? [type] : [];
}

/** Whether some text is not accepted for it. */
function isChecked({ annotation, options }: Field, context: PackContext): boolean {
  return CONSTRAINTS.some((name) => !context.isNothing(options.get(name))) || !acceptsAnyText(annotation, context);
}

function acceptsAnyText(annotation: Value | undefined, context: PackContext): boolean {
  const { type, attached } = unwrap(annotation, context);
  if (attached.some((value) => value.kind === "unknown" && !context.is(value, MARKER))) return false;
  const parts = context.typeParts(type);
  if (!parts) return type === undefined || context.is(type, "{fastapi,starlette}.**UploadFile");
  if (parts.form === "union" || parts.form === "array") return parts.args.some((arg) => acceptsAnyText(arg, context));
  return parts.form === "text" || parts.form === "unknown";
}
