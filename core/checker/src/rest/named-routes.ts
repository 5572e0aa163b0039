import { uniqueBy } from "../collections.js";
import type { Endpoint } from "./endpoint.js";

const HELPER = /^([\w.]+?)(?:_path|_url|Path|Url)$/;

/** Gives a call the path of the route whose helper it uses, as `new_note_path` or `newNotePath` for `new_note`. */
export function throughRouteNames(calls: readonly Endpoint[], routes: readonly Endpoint[]): Endpoint[] {
  const plain = (name = ""): string => name.replace(/[_:-]/g, "").toLowerCase();
  const inOrder = routes
    .filter(({ http }) => http.routeName)
    .sort((a, b) => (a.http.routeOrder ?? 0) - (b.http.routeOrder ?? 0));
  const firsts = uniqueBy(inOrder, ({ http }) => plain(http.routeName));
  const paths = new Map(firsts.map(({ http, path }) => [plain(http.routeName), path]));
  return calls.map((call) => {
    const start = paths.get(plain(HELPER.exec(call.http.urlHelper ?? "")?.[1]));
    if (!start) return call;
    const path = `${start}${call.path?.replace(/^\/(?=\.)/, "") ?? ""}`.replace("//", "/");
    return { ...call, path, key: `${call.method} ${path}`, http: { ...call.http, origin: undefined } };
  });
}
