import { commandOf, type InitPlan } from "@suss/workspace";
import { counted, indent, paragraphs, printable, section } from "../output/text.js";

/** What `init` found, why, and the commands that would read it. */
export function planLines({ picked, omitted, unmatched, unsupported }: InitPlan): string[] {
  const found = picked.flatMap(({ read, reasons }) => {
    if (read.kind === "contract") return [`${read.file} (${read.from})`];
    return [`${read.dir ?? "."} (${read.language})`, ...indent(packLines(read.packs, reasons))];
  });
  return paragraphs(
    picked.length > 0
      ? section(`Found ${counted(picked.length, "thing")} to read:`, found)
      : ["Found nothing to read."],
    section("Left out:", [
      ...omitted.map(({ file, reason }) => `${file} ${reason}`),
      ...unmatched.map(({ dir, language }) => `${dir} has ${language} source that no pack matches`),
    ]),
    section(
      "No pack reads these yet, so what they serve or call is not seen:",
      unsupported.map(({ dir, dependency }) => `${dependency} (in ${dir})`),
    ),
    section(
      "To run one read alone:",
      picked.map(({ read }) => commandOf(read)),
    ),
    section("To read and check all of it:", picked.length > 0 ? ["suss check"] : []),
  ).map(printable);
}

/** The packs that only come along share a line, so that those which this project switched on stand out. */
function packLines(packs: readonly string[], reasons: Readonly<Record<string, string>>): string[] {
  const companions = packs.filter((pack) => reasons[pack]?.startsWith("joins every"));
  const own = packs.filter((pack) => !companions.includes(pack));
  const width = Math.max(...own.map(({ length }) => length));
  return [
    ...own.map((pack) => `${pack.padEnd(width)}  ${reasons[pack]}`),
    ...(companions.length > 0 ? [`and, as in every read of this language: ${companions.join(", ")}`] : []),
  ];
}
