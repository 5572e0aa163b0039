import { commandOf, formatDuration, type Problem, type ReadResult } from "@suss/workspace";
import { counted, indent } from "./text.js";

const PROBLEMS_SHOWN = 20;
const ALIKE_SHOWN = 8;

export function problemLines(problems: readonly Problem[]): string[] {
  const lines = [...new Set(problems.map((problem) => describe(problem, problems)))];
  const hidden = lines.length - PROBLEMS_SHOWN;
  return [
    ...lines.slice(0, PROBLEMS_SHOWN).map((line) => `Warning: ${line}`),
    ...(hidden > 0 ? [`and ${counted(hidden, "more warning")}`] : []),
  ];
}

/** A folder of bundles gets one line, so that it does not hide a syntax error. */
function describe({ file, line, message }: Problem, all: readonly Problem[]): string {
  if (line) return `${file}:${line}: ${message}`;
  const [first, ...others] = new Set(
    all.flatMap((other) => (other.message === message && !other.line ? other.file : [])),
  );
  return others.length < ALIKE_SHOWN ? `${file}: ${message}` : `${first}: ${message} (and ${others.length} more files)`;
}

/** What went into a read and what came out, by stage and by pack. */
export function explainLines({ read, sources, inputs, matches, count, failure }: ReadResult): string[] {
  if (read.kind === "contract" || failure !== undefined) return [];
  const packs = [...new Set(matches.map(({ pack }) => pack))];
  const rowsOf = (pack: string): string[] =>
    matches.filter((match) => match.pack === pack).map(({ row, count }) => `${String(count).padStart(5)}  ${row}`);
  return [
    commandOf(read),
    ...indent([
      `${counted(sources, "source file")}, ${counted(Object.keys(inputs).length, "file")} looked at`,
      ...(packs.length === 0 ? ["no row of any pack matched"] : packs.flatMap((pack) => [pack, ...rowsOf(pack)])),
      counted(count, "summary"),
    ]),
  ];
}

/** `code pack detail` for each pack that threw. When asked to explain, also for each that matched nothing. */
export function healthLines(results: readonly ReadResult[], isExplaining: boolean): string[] {
  const lines = results.flatMap(({ read, packErrors, packsNeedingConfig, matches, count, failure }) => {
    if (read.kind === "contract" || failure !== undefined) return [];
    const names = isExplaining ? read.packs.map((pack) => pack.replace(/=.*/s, "")) : [];
    const hasMatched = (name: string): boolean => matches.some(({ pack, count }) => pack === name && count > 0);
    return [
      ...packsNeedingConfig.map((pack) => `no-config ${pack}`),
      ...packErrors.map(({ pack, message }) => `threw ${pack} ${message}`),
      ...names
        .filter((name) => !hasMatched(name))
        .map((name) => `no-output ${name} no row matched in ${read.dir ?? "."}`),
      ...(count === 0 ? names.filter(hasMatched).map((name) => `no-units ${name} rows matched, but gave no unit`) : []),
    ];
  });
  return lines.length > 0 ? ["Pack health", ...indent([...new Set(lines)])] : [];
}

export function timingLines(stages: Record<string, number>, results: readonly ReadResult[]): string[] {
  const row = ([stage, ms]: [string, number], depth = 1): string =>
    `${formatDuration(ms).padStart(9)}${"  ".repeat(depth)}${stage}`;
  const reads = results.flatMap(({ read, milliseconds, timings }) => [
    row([commandOf(read), milliseconds], 2),
    ...Object.entries(timings).map((stage) => row(stage, 3)),
  ]);
  return [
    "Timing",
    ...Object.entries(stages).flatMap((stage) => [row(stage), ...(stage[0] === "read" ? reads : [])]),
    row([`in all, with ${Math.round(process.resourceUsage().maxRSS / 1024)} MB at the peak`, performance.now()]),
  ];
}
