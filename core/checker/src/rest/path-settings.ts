// A client may take a segment of every path from its environment, as in `/${API_VERSION}/notes`. That is one fixed word
// and no parameter.
import { normalizePath } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import type { Endpoint } from "./endpoint.js";
import type { RouteTable } from "./route-table.js";
import { topBy } from "./services.js";

const SETTING = /(?<=\/)\{[A-Z\d_]*(?:VERSION|PREFIX|BASE|NAMESPACE|API)[A-Z\d_]*\}(?=\/)/;

/** Gives each setting the word that the routes have in its place for most of its calls. */
export function withSettings(calls: readonly Endpoint[], table: RouteTable): Endpoint[] {
  const settingOf = ({ path }: Endpoint): string => SETTING.exec(path ?? "")?.[0] ?? "";
  const words = new Map<string, string>();
  for (const [setting, users] of groupBy(calls.filter(settingOf), settingOf)) {
    const votes = groupBy(
      users.flatMap((call) => wordsFor(setting, call, table)),
      (word) => word,
    );
    const [best, rival] = topBy([...votes.values()], ({ length }) => length);
    if (best && !rival && best.length * 2 >= users.length) words.set(setting, best[0]);
  }
  return calls.map((call) => {
    const word = words.get(settingOf(call));
    return word && call.path ? { ...call, path: call.path.replace(SETTING, word) } : call;
  });
}

function wordsFor(setting: string, { method, path }: Endpoint, table: RouteTable): string[] {
  const position = path?.split("/").indexOf(setting) ?? 0;
  const segments = table.meeting(method, path ?? "").map((entry) => normalizePath(entry.path).split("/")[position]);
  return [...new Set(segments.flatMap((segment) => segment?.match(/^[\w.-]+$/) ?? []))];
}
