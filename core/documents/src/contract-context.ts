import { readdirSync, statSync } from "node:fs";
import { posix, relative, resolve, sep } from "node:path";
import type { ContractContext } from "@suss/extractor";
import { type Document, parseContract } from "./document.js";
import { describeCause, UserError } from "./error.js";
import { decodeText, readText } from "./text.js";

interface ContractRead {
  /** The project's root folder. */
  root: string;
  /** A URL, or a path that is absolute or starts at `root`. */
  source: string;
  options?: Readonly<Record<string, unknown>>;
  warn?(message: string): void;
  /** Called for each file or URL that is tried, found or not, and each folder that is listed. For caching. */
  onRead?(path: string, kind: "file" | "folder"): void;
}

const DOWNLOAD_TIMEOUT_MS = 30_000;

/** What a contract reader is handed. Each file is read and parsed once. */
export function createContractContext({
  root,
  source: given,
  options = {},
  warn,
  onRead,
}: ContractRead): ContractContext {
  const nameOf = (path: string): string =>
    isUrl(path) ? path : relative(root, resolve(root, path)).replaceAll(sep, "/") || ".";
  const source = nameOf(given);
  const texts = new Map<string, Promise<string>>();
  const documents = new Map<string, Promise<Document>>();

  const load = async (file: string): Promise<string> => {
    if (isUrl(file) && !isUrl(source)) {
      throw new UserError("is not fetched: suss reaches a URL only when the contract is given as one.", { file });
    }
    if (isUrl(source) && !isUrl(file)) throw new UserError("is not read for a contract given as a URL.", { file });
    onRead?.(file, "file");
    return isUrl(file) ? download(file) : readText(resolve(root, file), file);
  };
  const textOf = (file: string): Promise<string> => remember(texts, nameOf(file), load);

  return {
    source,
    options,
    readText: textOf,
    readDocument: (file) => remember(documents, nameOf(file), async (name) => parseContract(await textOf(name), name)),
    filesUnder(path) {
      if (isUrl(path)) return [path];
      onRead?.(nameOf(path), "folder");
      return listFiles(root, nameOf(path)).sort();
    },
    warn: (message) => warn?.(message),
    fail(message, at) {
      throw new UserError(message, { file: at?.file ?? source, line: at?.line });
    },
  };
}

const isUrl = (path: string): boolean => /^https?:\/\//i.test(path);

function remember<Value>(known: Map<string, Value>, key: string, make: (key: string) => Value): Value {
  const value = known.get(key) ?? make(key);
  known.set(key, value);
  return value;
}

async function download(url: string): Promise<string> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return decodeText(new Uint8Array(await response.arrayBuffer()));
  } catch (error) {
    const cause = (error instanceof Error && error.cause) || error;
    throw new UserError(`cannot be fetched: ${describeCause(cause)}`, { file: url, cause });
  }
}

/** Leaves out hidden folders, installed packages and links to folders. A path that is missing has no files. */
function listFiles(root: string, path: string): string[] {
  try {
    const stats = statSync(resolve(root, path), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [path] : [];
    return readdirSync(resolve(root, path), { withFileTypes: true }).flatMap((entry) => {
      const child = posix.join(path, entry.name);
      if (!entry.isDirectory()) return [child];
      return entry.name.startsWith(".") || entry.name === "node_modules" ? [] : listFiles(root, child);
    });
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    if (Object(cause).code === "ENOTDIR") return [];
    throw new UserError(`cannot be listed: ${describeCause(cause)}`, { file: path, cause });
  }
}
