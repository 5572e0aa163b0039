import { summaryRef } from "@suss/behavioral-ir";
import { counted } from "@suss/documents";
import { type Item, NoAnswer, type Reply } from "../answer.js";
import type { Codebase } from "../codebase.js";
import type { Question } from "../forms.js";
import { type Source, Sources } from "../names/source.js";
import { traceName } from "../names/trace.js";
import { findSubject } from "../subjects.js";
import { holds, placeOf, type Unit } from "../units.js";

export async function whyResolves(question: Question, codebase: Codebase, project: string): Promise<Reply> {
  const { subject: name, line, target } = question;
  const source = await openSource(project, question.file);
  const { file } = source;
  const { hops, end } = traceName(source, name, line);
  const called = codebase.calls.find(
    (call) => call.file === file && call.line === line && (call.via === name || call.via.endsWith(`.${name}`)),
  );
  const units = unitsNamed(target, codebase);
  const reply = (items: Item[]): Reply => ({
    headline: `${name} at ${file}:${line} resolves to ${target} in ${counted(items.length, "step")}.`,
    items,
  });
  if (end && (end.names.includes(target) || units.some((unit) => end.place && holds(unit, end.place))))
    return reply(hops);
  // Where the text alone stops, as at a factory or an injected object, the evaluator may still have followed the call.
  if (called && units.includes(called.to)) {
    const reason = `Evaluating the code shows that this call enters ${called.to.identity.name}`;
    return reply([...hops, { to: summaryRef(called.to), ...placeOf(called.to), reason }]);
  }
  const actual = end?.names[0] ?? (called && summaryRef(called.to));
  if (actual) throw new NoAnswer(`${name} at ${file}:${line} resolves to ${actual}, not to ${target}.`);
  throw new NoAnswer(
    `suss cannot follow ${name} at ${file}:${line} to ${target}. ${hops.at(-1)?.reason ?? "No definition is in scope there"}.`,
  );
}

async function openSource(project: string, typed: string): Promise<Source> {
  const sources = new Sources(project);
  const [file, ...others] = sources.named(typed);
  if (!file)
    throw new NoAnswer(`The project has no file ${typed}. If it is in another folder, name that with --project.`);
  if (others.length > 0) throw new NoAnswer(`"${typed}" could be ${others.length + 1} files.`, [file, ...others]);
  const source = await sources.open(file);
  if (!source) throw new NoAnswer(`${file} is in no language that suss reads.`);
  return source;
}

/** The target may be something that has no summary, such as a library's export. */
function unitsNamed(typed: string, codebase: Codebase): Unit[] {
  const namesakes = codebase.units.filter(({ identity }) => identity.name === typed);
  try {
    return namesakes.length > 0 ? namesakes : findSubject(typed, codebase, "unit").units;
  } catch (error) {
    if (error instanceof NoAnswer) return [];
    throw error;
  }
}
