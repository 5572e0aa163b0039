// A decorator only leaves a mark. The marks are read when the application starts.
import type { Call, PackContext, Route, Row, Value } from "@suss/extractor";

export interface Mark {
  readonly name: string;
  readonly args: readonly Value[];
  /** The method or field that it is on. Undefined for the class and its constructor's parameters. */
  readonly member?: string;
  readonly position?: number;
  /** What computes the value of a custom parameter decorator. */
  readonly factory?: Value;
  readonly routes?: readonly DecoratedRoute[];
}

/** A route that another library's decorator puts on a controller's method. */
export interface DecoratedRoute {
  readonly method: string;
  readonly path: Value | undefined;
  /** Tells it from the method's other routes. */
  readonly name?: string;
  readonly metadata?: Route["metadata"];
  /** Answers the request, after the guards. `invoke` calls the method and gives what it returns. */
  answer?(invoke: () => Value, context: PackContext): void;
}

const WEBDAV_METHODS = ["Search", "Propfind", "Proppatch", "Mkcol", "Copy", "Move", "Lock", "Unlock"];
const METHODS = ["Get", "Post", "Put", "Patch", "Delete", "Options", "Head", "All", "Sse", ...WEBDAV_METHODS];
const STRUCTURE = "Module,Controller,Inject,Catch,Version,HttpCode,Redirect,Render,SetMetadata";
const ENHANCERS = "UseGuards,UsePipes,UseFilters,UseInterceptors";
const PARAMETERS = "Body,Query,Param,Headers,Req,Request,Res,Response,UploadedFile,UploadedFiles";
const CHECKS = "Is*,Min*,Max*,Array*,Length,Matches,Contains,Equals,Allow,ValidateIf,ValidateNested";

const marks = new WeakMap<Value, Mark[]>();

export const decoratorRows: Row[] = [
  { type: "call", on: `@nestjs/common.{${METHODS},${STRUCTURE},${ENHANCERS},${PARAMETERS}}`, run: decorator },
  { type: "call", on: `class-validator.{${CHECKS}}`, run: decorator },
  { type: "call", on: "class-transformer.{Type,Transform,Expose}", run: decorator },
  { type: "call", on: "@nestjs/common.applyDecorators", run: applyAll },
  { type: "call", on: "@nestjs/common.createParamDecorator", run: parameterDecorator },
  { type: "call", on: "@nestjs/core.Reflector.createDecorator", run: metadataDecorator },
  { type: "returns", on: "@nestjs/common.mixin", value: "0" },
  { type: "call", on: "@nestjs/common.forwardRef", run: ({ args: [fn] }) => fn },
];

/** A method decorator that serves these routes, for the pack of a library that builds on Nest. */
export function routeDecorator(routes: readonly DecoratedRoute[], context: PackContext): Value {
  return marking({ name: "Routes", args: [], routes }, context);
}

export function routesOf({ name, args: [path], routes = [] }: Mark): readonly DecoratedRoute[] {
  if (!METHODS.includes(name)) return routes;
  return [{ method: name === "All" ? "*" : name === "Sse" ? "GET" : name.toUpperCase(), path }];
}

/** The marks on a class and on those that it extends, its own first. */
export function marksOf(cls: Value, context: PackContext): Mark[] {
  return cls.kind === "class" ? context.ancestors(cls).flatMap(ownMarks) : [];
}

export function ownMarks(cls: Value): Mark[] {
  return marks.get(cls) ?? [];
}

export function markOn(cls: Value, member: string | undefined, name: string, context: PackContext): Mark | undefined {
  return marksOf(cls, context).find(
    (mark) => mark.name === name && mark.member === member && mark.position === undefined,
  );
}

/** What `forwardRef` refers to, or the value itself. */
export function dereferenced(value: Value, context: PackContext): Value {
  return context.awaited(value.kind === "function" ? context.call(value, { args: [] }) : value);
}

function decorator({ name, args }: Pick<Call, "name" | "args">, context: PackContext): Value {
  return marking({ name, args }, context);
}

function marking(mark: Mark, context: PackContext): Value {
  return context.native(mark.name, ({ args: [target, member, position] }) => {
    const cls = target?.kind === "object" ? context.classOf(target) : target;
    if (cls)
      marks.set(cls, [
        { ...mark, member: context.string(member), position: context.number(position) },
        ...(marks.get(cls) ?? []),
      ]);
    return undefined;
  });
}

function applyAll({ args: decorators }: Call, context: PackContext): Value {
  return context.native("applyDecorators", ({ args }) => {
    for (const each of decorators) context.call(each, { args });
    return undefined;
  });
}

function parameterDecorator({ args: [factory] }: Call, context: PackContext): Value {
  return context.native("createParamDecorator", ({ args }) => marking({ name: "Custom", args, factory }, context));
}

/** Such a decorator is its own metadata key. */
function metadataDecorator(_call: Call, context: PackContext): Value {
  const key: Value = context.native("createDecorator", ({ args }) =>
    marking({ name: "SetMetadata", args: [key, args[0] ?? context.record([])] }, context),
  );
  return key;
}
