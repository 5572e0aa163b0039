// Finds what a Rails application's templates, helpers and components write in a `data-…-value` attribute.
import type { PackContext } from "@suss/extractor";

export type Given =
  | { readonly kind: "helper"; readonly name: string }
  | { readonly kind: "path"; readonly path: string }
  | { readonly kind: "unread" };

const FOLDERS = ["app/views", "app/helpers", "app/components"];
const TEMPLATE = /\.(erb|haml|slim|rb)$/;
const PATH = /^["'](\/[\w/.-]*)["']/;
/** Only a call that is the whole value: `a_path + b` and `open ? a_path : b_path` are not. */
const HELPER =
  /^(?:["']<%=\s*|["']#\{)?(?:helpers\.)?([a-z]\w*_(?:path|url))(?:\((?:[^()]|\([^()]*\))*\)| [@\w:][^%\n]*?(?= ?%>))?\s*(?:%>["']|\}|[,)]|$)/;

/** The distinct values of the attribute `data-<key>`, which Ruby hashes also spell with underscores. */
export function valuesInViews(root: string, key: string, context: PackContext): Given[] {
  const attribute = new RegExp(
    `(?:data-|(?<![\\w-]))${key.replace(/[^a-z\d]/g, "[-_]")}["']?\\s*(?:=>|=|:)[ \\t]*(.*)`,
    "g",
  );
  const found = FOLDERS.flatMap((folder) => context.filesUnder(root + folder))
    .filter((file) => TEMPLATE.test(file))
    .flatMap((file) => [...(context.readText(file) ?? "").matchAll(attribute)])
    .map(([, text = ""]) => parse(text));
  return [...new Map(found.map((each) => [JSON.stringify(each), each])).values()];
}

function parse(text: string): Given {
  const [path, name] = [PATH.exec(text)?.[1], HELPER.exec(text)?.[1]];
  if (path) return { kind: "path", path };
  return name ? { kind: "helper", name } : { kind: "unread" };
}
