import type { DocumentNode } from "@suss/extractor";

/** The paths under which an operation is served. The empty text stands for a server that has no prefix. */
export function serverPrefixes(root: DocumentNode, item: DocumentNode, operation: DocumentNode): string[] {
  const servers = [operation, item, root].map((owner) => owner.get("servers").items()).find(({ length }) => length > 0);
  const urls = servers?.flatMap(urlsOf) ?? root.get("basePath").texts();
  const prefixes = [...new Set(urls.map(pathOf))];
  return prefixes.some(Boolean) ? prefixes : [];
}

const MAX_URLS = 32;

function urlsOf(server: DocumentNode): string[] {
  let urls = server.get("url").texts();
  for (const [name, variable] of server.get("variables").entries()) {
    const values = [...new Set([...variable.get("default").texts(), ...variable.get("enum").texts()])];
    if (values.length === 0) continue;
    urls = urls.flatMap((url) => values.map((value) => url.split(`{${name}}`).join(value))).slice(0, MAX_URLS);
  }
  return urls;
}

/** `URL` cannot do this, since a server may be relative or have `{holes}` in its host. */
function pathOf(url: string): string {
  const path = url.replace(/^([^/]*\/\/[^/]*|[^/]*[.:{][^/]*)/, "").replace(/\/+$/, "");
  return path && !path.startsWith("/") ? `/${path}` : path;
}
