import { posix } from "node:path";
import { type ContractContext, DocumentNode } from "@suss/extractor";

const MAX_FILES = 10_000;
const MAX_CHAIN = 100;
const ILLUSTRATIONS = new Set(["example", "examples", "x-codeSamples", "x-code-samples"]);

/** Follows `$ref`. Nothing is inlined, so cycles cost nothing and every value keeps its file and lines. */
export class References {
  /** Each file's root, or why it could not be read. */
  private readonly files = new Map<string, DocumentNode | string>();
  private readonly warned = new Set<string>();
  /** Whether some schema differs between a request and a response. */
  hasOneWayFields = false;

  private constructor(private readonly context: ContractContext) {}

  /** Reads every file that the document leads to. */
  static async load(root: DocumentNode, context: ContractContext): Promise<References> {
    const references = new References(context);
    references.files.set(root.file, root);
    const wanted = new Set([root.file]);
    for (const file of wanted) {
      if (wanted.size > MAX_FILES) context.fail(`is refused: its $refs lead to more than ${MAX_FILES} files`);
      const read = references.files.get(file) ?? (await readRoot(file, context));
      references.files.set(file, read);
      if (typeof read !== "string") references.scan(read.value, file, wanted);
    }
    return references;
  }

  /** What a node stands for, after any chain of references. It does not exist when the chain is broken. */
  follow(start: DocumentNode): DocumentNode {
    let node = start;
    for (let hops = 0; node.get("$ref").text !== undefined; hops++) {
      if (hops === MAX_CHAIN) return this.broken(start, `it is circular, or longer than ${MAX_CHAIN} steps`);
      node = this.step(node);
    }
    return node;
  }

  /** The node that this node's own `$ref` names. */
  step(node: DocumentNode): DocumentNode {
    const [address = "", pointer = ""] = (node.get("$ref").text ?? "").split("#");
    const root = this.files.get(resolveAddress(address, node.file)) ?? "the file was not read";
    if (typeof root === "string") return this.broken(node, root);
    if (pointer && !pointer.startsWith("/")) return this.broken(node, "named anchors are not read");
    const keys = pointer.split("/").slice(1);
    const target = root.get(...keys.map((key) => decode(key).replaceAll("~1", "/").replaceAll("~0", "~")));
    return target.exists ? target : this.broken(node, "nothing is there");
  }

  private broken(node: DocumentNode, reason: string): DocumentNode {
    const ref = node.get("$ref");
    const key = `${node.file} ${ref.text}`;
    if (!this.warned.has(key))
      this.context.warn(`${node.file}:${ref.lines.start}: skipped $ref ${ref.text}: ${reason}`);
    this.warned.add(key);
    return node.with(undefined);
  }

  private scan(value: unknown, file: string, wanted: Set<string>): void {
    if (typeof value !== "object" || value === null) return;
    for (const [key, child] of Object.entries(value)) {
      if (key === "$ref" && typeof child === "string") wanted.add(resolveAddress(child.split("#")[0] ?? "", file));
      if ((key === "readOnly" || key === "writeOnly") && child === true) this.hasOneWayFields = true;
      if (!ILLUSTRATIONS.has(key) || "$ref" in Object(child)) this.scan(child, file, wanted);
    }
  }
}

async function readRoot(file: string, context: ContractContext): Promise<DocumentNode | string> {
  try {
    return DocumentNode.of(await context.readDocument(file), file);
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}

function resolveAddress(address: string, from: string): string {
  if (!address) return from;
  if (/^https?:/i.test(from) && URL.canParse(address, from)) return new URL(address, from).href;
  return /^https?:/i.test(address) ? address : posix.join(posix.dirname(from), decode(address));
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
