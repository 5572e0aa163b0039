import type { DefineNode, FunctionNode, Node, Span } from "@suss/syntax";
import { hasModifier, Kind, propertyName, type TS, ts, unwrap } from "./compiler.js";
import { lowerExpression, lowerNamed } from "./expressions.js";
import { lowerFunction } from "./functions.js";
import * as make from "./nodes.js";
import { type Source, spanOf, textOf } from "./source.js";
import { lowerStatements } from "./statements.js";
import { lowerType } from "./types.js";

export function lowerClass(node: TS.ClassLikeDeclaration, source: Source, variable?: string): Node {
  const at = spanOf(node, source);
  const base = node.heritageClauses?.find((clause) => clause.token === Kind.ExtendsKeyword)?.types[0];
  const written = node.members.filter(ts.isConstructorDeclaration).find((each) => each.body);
  const properties = written?.parameters.filter((each) => ts.isParameterPropertyDeclaration(each, written)) ?? [];
  const fields = node.members
    .filter(ts.isPropertyDeclaration)
    .filter((each) => !hasModifier(each, Kind.DeclareKeyword));
  const late = fields.filter((field) => isSetInConstructor(field, source, base !== undefined, properties.length > 0));

  const initializers = [...properties, ...late].map((each) => initializer(each, source));
  const create = written ? lowerFunction(written, source, "constructor") : late.length > 0 ? forwarding(at) : undefined;
  const body = [
    ...(node.name ? [make.declare(at, node.name.text, make.self(at))] : []),
    ...(create ? [define(create, "constructor", "value", "instance", withInitializers(create, initializers))] : []),
    ...node.members.flatMap((member) => lowerMethod(member, source)),
    ...properties.flatMap((property) => lowerField(property, undefined, source)),
    ...fields.flatMap((field) => lowerField(field, field.initializer, source, late.includes(field))),
    ...node.members
      .filter(ts.isClassStaticBlockDeclaration)
      .flatMap((each) => lowerStatements(each.body.statements, source)),
    ...lowerDecorators(node, source),
  ];
  const name = node.name?.text ?? variable ?? "default";
  return { type: "class", ...at, name, bases: base ? [lowerExpression(base, source)] : [], body: make.block(at, body) };
}

/** A function whose `prototype` is given methods. */
export function lowerConstructorFunction(name: string, fn: FunctionNode): Node {
  return {
    type: "class",
    start: fn.start,
    end: fn.end,
    name,
    bases: [],
    body: define(fn, "constructor", "value", "instance", fn),
  };
}

function define(
  at: Span,
  name: string,
  role: DefineNode["role"],
  on: DefineNode["on"],
  value?: Node,
  annotation?: Node,
): DefineNode {
  return { type: "define", start: at.start, end: at.end, name, role, on, value, annotation };
}

function lowerMethod(node: TS.ClassElement, source: Source): Node[] {
  const name = propertyName(node.name);
  if (name === undefined || !(ts.isMethodDeclaration(node) || ts.isAccessor(node)) || !node.body) return [];
  const fn = lowerFunction(node, source, name);
  const on = hasModifier(node, Kind.StaticKeyword) ? "class" : "instance";
  const role = ts.isMethodDeclaration(node) ? "value" : ts.isGetAccessor(node) ? "getter" : "setter";
  return [define(fn, name, role, on, fn)];
}

type Field = TS.PropertyDeclaration | TS.ParameterDeclaration;

function lowerField(node: Field, initial: TS.Expression | undefined, source: Source, isLate = false): Node[] {
  const name = propertyName(node.name);
  if (name === undefined) return [];
  const at = spanOf(node, source);
  const value = initial && lowerNamed(initial, source, name);
  const annotation = node.type && lowerType(node.type, source);
  if (isLate) return [{ ...define(at, name, "field", "instance", undefined, annotation), deferred: value }];
  if (!hasModifier(node, Kind.StaticKeyword)) return [define(at, name, "field", "instance", value, annotation)];
  return [define(at, name, "value", "class", value ?? make.literal(at, undefined), annotation)];
}

/**
 * The evaluator sets fields before any constructor runs, but JavaScript sets them after `super()` and after
 * parameter properties. That shows when a field reads `this`, or overrides what the base constructor sets.
 */
function isSetInConstructor(
  field: TS.PropertyDeclaration,
  source: Source,
  hasBase: boolean,
  hasProperties: boolean,
): boolean {
  if (!field.initializer || hasModifier(field, Kind.StaticKeyword) || !(hasBase || hasProperties)) return false;
  const value = unwrap(field.initializer);
  if (ts.isFunctionLike(value)) return false;
  return (
    /\bthis\b/.test(textOf(value, source)) ||
    (hasBase && (ts.isLiteralExpression(value) || ts.isPropertyAccessExpression(value)))
  );
}

function initializer(node: Field, source: Source): Node {
  const at = spanOf(node, source);
  const name = propertyName(node.name) ?? "";
  const value =
    ts.isPropertyDeclaration(node) && node.initializer
      ? lowerExpression(node.initializer, source)
      : make.name(at, name);
  return make.assign(at, make.member(at, make.self(at), name), value);
}

/** The constructor that a subclass has when none is written. */
function forwarding(at: Span): FunctionNode {
  const args = make.name(at, "%arguments");
  const body = make.block(at, [make.call(at, { type: "super", ...at }, [make.spread(at, args)])]);
  return {
    type: "function",
    ...at,
    name: "constructor",
    parameters: [{ target: args, kind: "rest" }],
    body: () => body,
    ownSelf: true,
  };
}

function withInitializers(fn: FunctionNode, initializers: readonly Node[]): FunctionNode {
  if (initializers.length === 0) return fn;
  let body: Node | undefined;
  const extend = (written: Node): Node => {
    const statements = written.type === "block" ? written.body : [written];
    const afterSuper = statements.findIndex((each) => each.type === "call" && each.callee.type === "super") + 1;
    return make.block(written, statements.toSpliced(afterSuper, 0, ...initializers));
  };
  return { ...fn, body: () => (body ??= extend(fn.body())) };
}

/** The decorator of a class or a parameter is called with the class, the member's name and the position. Its result is dropped. */
function lowerDecorators(node: TS.ClassLikeDeclaration, source: Source): Node[] {
  const calls = (decorated: TS.Node, rest: (at: Span) => Node[]): Node[] =>
    decoratorsOf(decorated).map((expression) => {
      const at = spanOf(expression, source);
      return make.call(at, lowerExpression(expression, source), [make.self(at), ...rest(at)]);
    });
  const members = node.members.flatMap((member) => {
    const name = propertyName(member.name);
    const parameters = ts.isFunctionLike(member) ? member.parameters : [];
    return [
      ...parameters.flatMap((each, index) => calls(each, (at) => [make.literal(at, name), make.literal(at, index)])),
      ...decorateMember(member, name, source),
    ];
  });
  return [...members, ...calls(node, () => [])];
}

function decorateMember(member: TS.ClassElement, name: string | undefined, source: Source): Node[] {
  const decorators = decoratorsOf(member).map((expression) => lowerExpression(expression, source));
  const [at] = decorators;
  if (!at) return [];
  const isStatic = make.literal(at, hasModifier(member, Kind.StaticKeyword));
  return [make.intrinsic(at, "decorate", [make.self(at), make.literal(at, name), isStatic, ...decorators])];
}

/** In the order in which they apply. */
function decoratorsOf(node: TS.Node): TS.Expression[] {
  const decorators = (node as TS.HasDecorators).modifiers?.filter(ts.isDecorator) ?? [];
  return decorators.reverse().map(({ expression }) => expression);
}
