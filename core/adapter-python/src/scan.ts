// What can be told about a file from its text alone, so that most files are never parsed.
import type { Writes } from "@suss/syntax";

// A pattern that starts with a word is searched for several times faster than one that starts with `^`.
const FROM_IMPORT = /from(?<=(?:^|[:;])[ \t]*from)[ \t]+([\w.]+)[ \t]+import\b[ \t]*(\([^)]*\)|(?:\\\r?\n|[^\n;])*)/gm;
const PLAIN_IMPORT = /import(?<=(?:^|[:;])[ \t]*import)[ \t]+([^\n;#]+)/gm;

/** `from a import b` gives both `a` and `a.b`, because `b` may be a module. */
export function scanImports(text: string): string[] {
  const found = new Set<string>();
  for (const [, module = "", names = ""] of text.matchAll(FROM_IMPORT)) {
    found.add(module);
    for (const name of importedNames(names)) found.add(joinModule(module, name));
  }
  for (const [, names = ""] of text.matchAll(PLAIN_IMPORT)) for (const name of importedNames(names)) found.add(name);
  return [...found];
}

export const joinModule = (module: string, name: string): string =>
  module.endsWith(".") ? module + name : `${module}.${name}`;

function importedNames(list: string): string[] {
  return list
    .replace(/#.*/g, "")
    .split(",")
    .flatMap((item) => /[\w.]+/.exec(item) ?? []);
}

const ASSIGNS = String.raw`[ \t]*(?:[-+*/|&%]|//)?=(?!=)`;
const MUTATORS = "append|extend|insert|add|update|setdefault|pop|popitem|remove|discard|clear|appendleft|popleft";
const FIELD_WRITE = new RegExp(String.raw`\.(?<=(\w*)\.)(\w+)(?:[ \t]*:[^=\n]+)?${ASSIGNS}`, "g");
const UNPACKING = /^[ \t]*((?:[\w.]+[ \t]*,[ \t]*)+)[\w.]+[ \t]+=(?!=)/gm;
const ITEM_WRITE = new RegExp(String.raw`^[ \t]*(?:[\w.]*\.)?(\w+)((?:\[[^=\n]*\])+)${ASSIGNS}`, "gm");
const MUTATION = new RegExp(String.raw`\b(\w+)(?:\[[^\]\n]*\])*\.(?:${MUTATORS})\(`, "g");
const WRITE_BY_KEY = /\bsetattr\(\s*(\w+)\s*,\s*[^\s"']|\.__dict__\.update\((?<=(\w+)\.__dict__\.update\()/g;
const DELETION = /\bdel[ \t]+(?:[\w.]*\.)?(\w+)\[/g;

export function scanWrites(text: string): Writes {
  const own = outerNames(text);
  const fields: string[] = [];
  const contents: string[] = [];
  for (const [, holder, name = ""] of text.matchAll(FIELD_WRITE)) {
    if (holder === "self") own.push(name);
    else fields.push(name, `${holder}.${name}`);
  }
  for (const [, targets = ""] of text.matchAll(UNPACKING))
    for (const [, self, name = ""] of targets.matchAll(/(\bself)?\.(\w+)[ \t]*,/g)) (self ? own : fields).push(name);
  for (const [, name = "", keys = ""] of text.matchAll(ITEM_WRITE)) {
    contents.push(name);
    fields.push(...(/\[["'](\w+)["']\]$/.exec(keys)?.slice(1) ?? []));
  }
  for (const [, name = ""] of [...text.matchAll(MUTATION), ...text.matchAll(DELETION)]) contents.push(name);
  for (const { 1: first, 2: second, index } of text.matchAll(WRITE_BY_KEY)) {
    const holder = first ?? second ?? "";
    // What a constructor stores so is seen when it runs.
    if (holder !== "self" || !text.startsWith("def __init__", text.lastIndexOf("def ", index))) contents.push(holder);
  }
  return { own, fields, contents };
}

/** The names that some function declares `global` or `nonlocal`. */
export function outerNames(text: string): string[] {
  return [...text.matchAll(/^[ \t]*(?:global|nonlocal)[ \t]+([\w, \t]+)/gm)].flatMap(([, names = ""]) =>
    importedNames(names),
  );
}
