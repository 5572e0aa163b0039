// What a file's text shows without parsing it.
import type { Writes } from "@suss/syntax";

const COMMENT = /^\s*#(?!\{).*$/gm;
const REQUIRE = /^\s*require(_relative)?[\s(]+["']([^"'#]+)["']/gm;
const CONSTANT = /(?<![\w:@$"'])(?:::)?([A-Z]\w*(?:::[A-Z]\w*)*)/g;

/** Required paths, and constants written with dots. */
export function scanImports(text: string): string[] {
  const code = text.replace(COMMENT, "");
  const required = [...code.matchAll(REQUIRE)].map(([, relative, path]) => `${relative ? "./" : ""}${path}`);
  const constants = captures(code, CONSTANT).map((name) => name.replaceAll("::", "."));
  return [...new Set([...required, ...constants])];
}

export function scanWrites(text: string): Writes {
  const writers = [...text.matchAll(/\.(\w+)\s*(?:\|\||[-+])?=(?![=~>])/g)];
  const fields = (onSelf: boolean): string[] =>
    writers.filter(({ index }) => text.endsWith("self", index) === onSelf).map(([, name]) => `@${name}`);
  // A class sets such an attribute while it is being defined, and an instance sets only its own.
  const declared = captures(text, /\bclass_attribute\b(.*)/g).flatMap((line) => captures(line, /:(\w+)/g));
  const isState = (field: string): boolean => !declared.includes(field.slice(1));
  return {
    own: [...captures(text, /((?:@@?|\$)\w+)\s*(?:\|\||&&|[-+*|])?=(?![=~>])/g), ...fields(true).filter(isState)],
    fields: fields(false),
    contents: captures(
      text,
      /((?:@@?|\$|\b[A-Z])\w+)(?:\s*<<\s|\[[^\]\n]*\]\s*(?:\|\|)?=(?![=~])|\.(?:push|concat|delete|clear|store|merge!)\b)/g,
    ),
  };
}

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? "");
}

export interface Declaration {
  /** The full name, such as `Api::Error`. */
  readonly name: string;
  /** False for a module or class that only holds other constants. */
  hasContent: boolean;
}

const OPENING = /^(?:class|module)\s+(::)?([A-Z][\w:]*)\s*(<)?(.*)/;
const ASSIGNMENT = /^(::)?([A-Z][\w:]*)\s*(?:\|\|)?=(?![=~>])/;

/** Inside `module Admin`, `Admin::Base` is looked up from the outside, and so is no `Admin::Admin::Base`. */
export function nameWithin(scope: string, written: string): string {
  const [first, ...rest] = written.split("::");
  const outer = scope.split("::");
  const at = rest.length > 0 ? outer.lastIndexOf(first ?? "") : -1;
  return [...(at < 0 ? outer : outer.slice(0, at)), written].join("::");
}

/** The constants that a file defines. Indentation gives their nesting. */
export function scanDeclarations(text: string): Declaration[] {
  const found: Declaration[] = [];
  const open: { indent: number; declaration: Declaration; memberIndent?: number }[] = [];
  for (const [, margin = "", line = ""] of text.matchAll(/^\uFEFF?([ \t]*)([^\s#].*)/gm)) {
    const opening = OPENING.exec(line);
    const definition = opening ?? ASSIGNMENT.exec(line);
    if (definition || /^end\b/.test(line)) {
      while ((open.at(-1)?.indent ?? -1) >= margin.length) open.pop();
    }
    const owner = open.at(-1);
    if (owner) owner.memberIndent ??= margin.length;
    if (!definition) {
      if (owner?.memberIndent === margin.length && !/^(end\b|[)\]}])/.test(line)) owner.declaration.hasContent = true;
      continue;
    }
    const declared = declaredOnLine(definition, opening !== null, owner?.declaration);
    found.push(...declared);
    if (opening && !/\bend\s*(#.*)?$/.test(line)) {
      open.push(...declared.map((declaration) => ({ indent: margin.length, declaration })));
    }
  }
  return found;
}

/** Outermost first, since a line such as `module Api; module V1` opens several. */
function declaredOnLine(definition: RegExpExecArray, opens: boolean, owner: Declaration | undefined): Declaration[] {
  const [, absolute, written = "", superclass, rest = ""] = definition;
  const name = owner && !absolute ? nameWithin(owner.name, written) : written;
  const inner = opens ? OPENING.exec(/^[\w:\s]*;\s*(.*)/.exec(rest)?.[1] ?? "") : null;
  const declaration = { name, hasContent: !opens || superclass !== undefined || (!inner && /\bdef\b/.test(rest)) };
  return [declaration, ...(inner ? declaredOnLine(inner, true, declaration) : [])];
}
