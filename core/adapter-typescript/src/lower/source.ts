import type { Span } from "@suss/syntax";
import { type TS, ts } from "./compiler.js";

export interface ImportBinding {
  readonly specifier: string;
  /** Undefined for a namespace import. */
  readonly member: string | undefined;
}

/** What lowering knows about the file, and about the place in it. */
export interface Source {
  /** Not the file's tree, which a function that has not been lowered would keep alive. */
  readonly file: Pick<TS.SourceFile, "text">;
  /** Where the namespaces start that add to an earlier declaration. */
  readonly merging: ReadonlySet<number>;
  readonly imports: ReadonlyMap<string, ImportBinding>;
  /** The interfaces, aliases and enums in scope. */
  readonly types: ReadonlySet<string>;
  readonly commonJs: boolean;
  readonly usesArguments: boolean;
  /** The functions that the file uses as classes, through their `prototype`. */
  readonly prototypes: ReadonlySet<string>;
  /** Collects the bodies of the outermost functions. */
  readonly bodies?: Map<number, Span>;
  /** The label that a plain `break` leaves, directly inside a `switch`. */
  readonly switchLabel?: string;
}

export function spanOf(node: TS.Node, source: Source): Span {
  return { start: ts.getTokenPosOfNode(node, source.file), end: node.end };
}

export function textOf(node: TS.Node, source: Source): string {
  return source.file.text.slice(spanOf(node, source).start, node.end);
}

export function helperName(node: TS.Node): string {
  return `%${node.pos}-${node.end}`;
}
