// What the built-ins of every language do to a URL or a path that has holes.
import type { Machine } from "@suss/syntax";
import type { Run } from "../run.js";
import { narrow } from "../values/choice.js";
import type { Item, Val } from "../values/types.js";
import { branchOnOption } from "./flow.js";

/** Each hole is written as one of the characters for private use. */
const FIRST_MARK = 0xf000;
const MARK = /([\uF000-\uF8FF])/;
const MOST_OPTIONAL_SEGMENTS = 3;

export type PathEdit = (text: string, spell: (value: Val) => string) => string | readonly string[] | undefined;

export function editPath(machine: Machine<Val>, path: Val, edit: PathEdit): Val | undefined {
  if (path.kind !== "text" && machine.string(path) === undefined) return undefined;
  const holes: Val[] = [];
  const mark = (part: string | Val): string =>
    typeof part === "string" ? part : String.fromCharCode(FIRST_MARK + holes.push(part) - 1);
  const spell = (value: Val): string => machine.parts(value).map(mark).join("");
  const text = spell(path);
  const marks = text.split(MARK).filter((_, at) => at % 2 === 1);
  const result = text.includes("/") && marks.length === holes.length ? edit(text, spell) : undefined;
  // An edit that takes a hole away has taken it for one character.
  if (result === undefined || !marks.every((each) => String(result).includes(each))) return undefined;
  const read = (edited: string): Val =>
    machine.text(edited.split(MARK).map((part, at) => (at % 2 && holes[part.charCodeAt(0) - FIRST_MARK]) || part));
  return typeof result === "string" ? read(result) : machine.list(result.map(read));
}

export function joinSegments(machine: Machine<Val>, run: Run, value: Val): Val | undefined {
  const list = narrow(run, value);
  if (list.kind !== "list" || list.open) return undefined;
  if (list.items.filter(({ path }) => path).length > MOST_OPTIONAL_SEGMENTS) return undefined;
  const join = (taken: readonly Val[], [item, ...rest]: readonly Item[]): Val => {
    if (!item) return machine.text(taken.flatMap((each) => ["/", machine.isNothing(each) ? "" : each]).slice(1));
    const take = (): Val => join([...taken, narrow(run, item.value)], rest);
    return item.path ? branchOnOption(run, item.path, take, () => join(taken, rest)) : take();
  };
  return join([], list.items);
}
