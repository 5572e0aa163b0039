import type { AssignNode, NameNode, Node, Span, Target } from "@suss/syntax";
import type { Parser, Node as Syntax } from "web-tree-sitter";

export type { Syntax };

export interface Source {
  readonly parser: Parser;
  readonly text: string;
  /** For text parsed out of a string, such as a forward reference: where that string is in the file. */
  readonly quotedAt?: Span;
}

type Binding = { -readonly [Key in keyof AssignNode]: AssignNode[Key] };

/** The names of one module, class body or function, while it is lowered. */
export class Scope {
  /** Names declared `global` or `nonlocal`. */
  readonly outer = new Set<string>();
  readonly starImports: string[] = [];
  /** In the body of a generic class, the full name of each type parameter, such as `Page.T`. */
  typeParameters: ReadonlyMap<string, string> | undefined;

  constructor(
    readonly source: Source,
    readonly kind: "module" | "class" | "function",
    private readonly bindings = new Map<string, { count: number; lazy: Binding[] }>(),
  ) {}

  at(node: Syntax): Span {
    return this.source.quotedAt ?? { start: node.startIndex, end: node.endIndex };
  }

  textOf(node: Syntax | null | undefined): string {
    return node ? this.source.text.slice(node.startIndex, node.endIndex) : "";
  }

  /** The same names, for text parsed out of a string. */
  quoting(text: string, quotedAt: Span): Scope {
    const scope = new Scope({ parser: this.source.parser, text, quotedAt }, this.kind, this.bindings);
    scope.typeParameters = this.typeParameters;
    return scope;
  }

  /** A class body's variables get names of their own, because its methods must not see them. */
  read(name: string, at: Span): NameNode {
    return { type: "name", ...at, name: this.kind === "class" && this.bindings.has(name) ? `%class.${name}` : name };
  }

  write(name: string, at: Span): NameNode {
    const binding = this.bindings.get(name) ?? { count: 0, lazy: [] };
    binding.count += 1;
    this.bindings.set(name, binding);
    return this.read(name, at);
  }

  assign(target: Target, value: Node, at: Span): Binding {
    if (target.type === "name" && this.outer.has(target.name)) return { type: "assign", ...at, target, value };
    return { type: "assign", ...at, target, value, declares: "function" };
  }

  /** Binds a name that can wait for its first use, unless it turns out to be bound again. */
  bindLazily(name: string, value: Node, at: Span, lazy: "import" | "constant"): Binding {
    const node = this.assign(this.write(name, at), value, at);
    if (!this.outer.has(name)) this.bindings.get(name)?.lazy.push(Object.assign(node, { lazy }));
    return node;
  }

  /** Call it once the whole scope is lowered. */
  close(reassigned: readonly string[] = []): void {
    for (const [name, { count, lazy }] of this.bindings) {
      if (count > 1 || reassigned.includes(name)) for (const node of lazy) delete node.lazy;
    }
  }
}

export const childrenOf = (node: Syntax | null | undefined): Syntax[] =>
  node?.namedChildren.filter((child) => child.type !== "comment" && child.type !== "line_continuation") ?? [];

export const field = (node: Syntax, name: string): Syntax | undefined => node.childForFieldName(name) ?? undefined;

/** The `c` of `a.b.c`. */
export const lastName = (dotted: string): string => dotted.slice(dotted.lastIndexOf(".") + 1);
