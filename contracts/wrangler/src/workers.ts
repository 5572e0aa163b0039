import { posix } from "node:path";
import type { DocumentNode } from "@suss/extractor";

/** A Worker as one environment deploys it. */
export interface Worker {
  name: string;
  at: DocumentNode;
  /** The file of `main`. */
  entry: string | undefined;
  vars: string[];
  secrets: string[];
  /** What the build gives it: the variables that `define` replaces, and the store of a Workers Site. */
  built: string[];
  /** `section` is the key that declares it, such as `kv_namespaces`. */
  bindings: { name: string; section: string; at: DocumentNode }[];
  consumers: DocumentNode[];
}

/** Sections that an environment takes from the top level when it has none of its own. The others are not inherited. */
const INHERITED = ["assets"];
/** Sections whose bindings are called `name`, where the rest say `binding`. */
const NAMED = ["durable_objects", "send_email", "ratelimits", "unsafe", "logfwdr"];
/** Sections that map each binding to a file. */
const BLOBS = ["wasm_modules", "text_blobs", "data_blobs"];

export function workersOf(root: DocumentNode): Worker[] {
  const folder = posix.dirname(root.file);
  const base = root.get("name").text ?? (folder === "." ? "worker" : posix.basename(folder));
  const read = (name: string, at: DocumentNode): Worker => {
    const main = at.get("main").text ?? root.get("main").text;
    const inherited = INHERITED.filter((key) => !at.get(key).exists).map((key): [string, DocumentNode] => [
      key,
      root.get(key),
    ]);
    const sections = [...at.entries(), ...inherited].filter(([key]) => !["env", "vars", "define"].includes(key));
    return {
      name,
      at,
      entry: main && posix.join(folder, main),
      vars: at
        .get("vars")
        .entries()
        .map(([key]) => key),
      secrets: at.get("secrets", "required").texts(),
      built: [at, root].flatMap(builtIn),
      bindings: sections.flatMap(([section, node]) => bindingsIn(section, node)),
      consumers: at.get("queues", "consumers").items(),
    };
  };
  const environments = root
    .get("env")
    .entries()
    .map(([key, at]) => read(at.get("name").text ?? `${base}-${key}`, at));
  const top = read(base, root);
  // A top level that sets nothing, or whose name an environment takes, only holds what the environments share.
  const isShared =
    environments.length > 0 &&
    ((top.vars.length === 0 && top.bindings.every(({ section }) => INHERITED.includes(section))) ||
      environments.some(({ name }) => name === base));
  return isShared ? environments : [top, ...environments];
}

function builtIn(at: DocumentNode): string[] {
  const defined = at
    .get("define")
    .entries()
    .flatMap(([key]) => /\benv\.(\w+)$/.exec(key)?.[1] ?? []);
  return at.get("site").exists ? [...defined, "__STATIC_CONTENT"] : defined;
}

function bindingsIn(section: string, node: DocumentNode): Worker["bindings"] {
  if (BLOBS.includes(section)) return node.entries().map(([name, at]) => ({ name, section, at }));
  const name = node.get(NAMED.includes(section) ? "name" : "binding").text;
  if (name) return [{ name, section, at: node }];
  const children = node.isList ? node.items() : node.entries().map(([, child]) => child);
  return children.flatMap((child) => bindingsIn(section, child));
}
