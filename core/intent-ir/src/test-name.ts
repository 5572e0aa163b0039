/** A `coveredBy` entry, taken apart. */
export interface TestName {
  workspace?: string;
  file: string;
  /** The titles joined with ` > `, as a test's summary is named. */
  name: string;
}

/** Reads `[workspace::]file > suite > title` and `[workspace::]file::Class::function[parameters]`. */
export function parseTestName(coveredBy: string): TestName {
  const isNodeId = /^[^>[]*\.\w+::/.test(coveredBy) && !/^[^[]*\.\w+ > /.test(coveredBy);
  const [head = "", ...titles] = isNodeId ? [coveredBy.replace(/\[.*\]\s*$/s, "")] : coveredBy.split(" > ");
  const parts = head.split("::").map((part) => part.trim());
  const at = isNodeId ? parts.findLastIndex((part) => /\.\w+$/.test(part)) : parts.length - 1;
  return {
    ...(at > 0 && { workspace: parts.slice(0, at).join("::") }),
    file: (parts[at] ?? "").replaceAll("\\", "/").replace(/^\.\//, ""),
    name: [...parts.slice(at + 1), ...titles].join(" > ").trim(),
  };
}
