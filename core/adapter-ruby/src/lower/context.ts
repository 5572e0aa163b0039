import type { CallNode, NameNode, Node, Span } from "@suss/syntax";
import { declare, literal, type Syntax, sequence, spanOf, variable } from "./nodes.js";

export type Rules = Record<string, (syntax: Syntax, context: Context) => Node>;

export interface Source {
  readonly rules: Rules;
  heredocBody(beginning: Syntax): Syntax | undefined;
}

export interface Method {
  readonly name: string;
  /** What a bare `super` passes on. */
  readonly forwarded: CallNode["args"];
}

/** A scope of local variables, with what `return`, `next`, `super` and `def` mean inside it. */
export class Context {
  method: Method | undefined;
  /** Where a `def` puts its method. */
  definesOn: "instance" | "class" | "both" = "instance";
  loops = 0;
  /** Where each local is first assigned. Before that place, its name is a method call. */
  private readonly locals = new Map<string, number>();
  private readonly mayBeUnset: string[] = [];
  private helpers = 0;

  constructor(
    readonly source: Source,
    readonly kind: "file" | "class" | "method" | "block" | "lambda",
    private readonly outer?: Context,
  ) {
    this.method = outer?.method;
  }

  /** Whether only blocks lie between here and the top of the file. */
  get isInFileBlock(): boolean {
    return this.kind === "block" && (this.outer?.kind === "file" || this.outer?.isInFileBlock === true);
  }

  lower(syntax: Syntax): Node {
    const rule = this.source.rules[syntax.type];
    return rule ? rule(syntax, this) : { type: "opaque", ...spanOf(syntax), label: syntax.type, children: [] };
  }

  /** A field that is left out is `nil`. */
  field(syntax: Syntax, name: string): Node {
    const child = syntax.childForFieldName(name);
    return child ? this.lower(child) : literal(spanOf(syntax), null);
  }

  isLocal(name: string, offset: number): boolean {
    return (this.locals.get(name) ?? Infinity) <= offset || (this.outer?.isLocal(name, offset) ?? false);
  }

  /** Whether assigning to the name reaches a variable outside this block. */
  isCaptured(name: string, offset: number): boolean {
    return !this.locals.has(name) && this.isLocal(name, offset);
  }

  /** Declares a variable that has a value wherever it can be read, such as a parameter. */
  bind(at: Span, name: string): NameNode {
    if (!this.locals.has(name)) this.locals.set(name, at.start);
    return variable(at, name);
  }

  /** Declares a variable whose assignment may be skipped, which leaves it `nil`. */
  mention(at: Span, name: string): NameNode {
    if (this.isLocal(name, at.start)) return variable(at, name);
    this.mayBeUnset.push(name);
    return this.bind(at, name);
  }

  /** Evaluates `value` once, for syntax that uses it several times. */
  once(value: Node, use: (held: Node) => Node): Node {
    if (value.type === "self" || value.type === "literal" || value.type === "name") return use(value);
    const held = this.helper(value);
    return sequence(value, [declare(value, held, value), use(held)]);
  }

  helper(at: Span): NameNode {
    this.helpers += 1;
    return variable(at, `%${this.helpers}`);
  }

  /** The scope's lowered statements, after the variables that must start as `nil`. */
  withLocals(at: Span, statements: readonly Node[]): Node[] {
    return [...this.mayBeUnset.map((name) => declare(at, variable(at, name), literal(at, null))), ...statements];
  }
}
