import { posix } from "node:path";
import type { Resource } from "@suss/contract-cloudformation";
import { DocumentNode } from "@suss/extractor";
import { byCopy, type Copy, copiesOf, suffixOf } from "./copies.js";
import { evaluate, evaluateBlock, type Lookup, select, unread } from "./evaluate.js";
import type { Block, Expression } from "./hcl.js";
import { registryType } from "./registry.js";

export interface SourceFile {
  file: string;
  blocks: Block[];
}

interface Instance {
  folder: string;
  /** Such as `module.queue.`, and empty for the root. */
  prefix: string;
  parents: string[];
  input?(name: string): unknown;
}

interface Module {
  resources(): Resource[];
  output(name: string): unknown;
}

interface Placed {
  file: string;
  block: Block;
}

const MAX_MODULES = 1000;

/** The resources of a module and of the local modules that it calls, with Terraform's own types and attributes. */
export function loadModule(
  root: string,
  read: (folder: string) => SourceFile[],
  warn: (message: string) => void,
): Resource[] {
  let count = 0;

  function instantiate({ folder, prefix, parents, input }: Instance): Module {
    const placed = read(folder).flatMap(({ file, blocks }) => blocks.map((block) => ({ file, block })));
    const byAddress = new Map(placed.map((one) => [addressOf(one.block).join("."), one]));
    const attribute = (address: string, name: string): Expression | undefined =>
      byAddress.get(address)?.block.attributes.get(name);
    const locals = new Map(placed.flatMap(({ block }) => (block.type === "locals" ? [...block.attributes] : [])));

    const lookup: Lookup = (type, [name = "", ...keys]) => {
      const hole = `{${type}.${name}}`;
      if (type === "local") return select(once(locals.get(name), hole), keys);
      if (type === "var")
        return select(input ? (input(name) ?? once(attribute(`variable.${name}`, "default"), hole)) : hole, keys);
      if (type === "path") return name === "module" ? posix.relative(root, folder) || "." : ".";
      const [address, rest] = type === "data" ? [`data.${name}.${keys[0]}`, keys.slice(1)] : [`${type}.${name}`, keys];
      const declared = byAddress.get(address);
      if (!declared) return `{${prefix}${address}}`;
      const made = copies(declared.block);
      if (type === "module" && made.some((copy) => childOf(declared, copy))) return outputOf(declared, made, rest);
      return select(
        byCopy(made, (copy) => `{${prefix}${address}${suffixOf(copy)}}`),
        rest,
      );
    };
    const once = evaluatorOf(lookup);

    const knownCopies = new Map<Block, Copy[]>();
    const copies = (block: Block): Copy[] => {
      // The single copy stays in use while a `for_each` refers to its own block.
      if (!knownCopies.has(block)) knownCopies.set(block, [{ lookup }]).set(block, copiesOf(block, lookup));
      return knownCopies.get(block) ?? [];
    };

    const children = new Map<Copy, Module | undefined>();
    const childOf = ({ file, block }: Placed, copy: Copy): Module | undefined => {
      if (block.type !== "module" || children.has(copy)) return children.get(copy);
      const path = localFolder(block, file);
      children.set(copy, undefined);
      if (path === undefined || parents.includes(path) || ++count > MAX_MODULES) {
        const reason = path === undefined ? "its source is not a local folder" : "the modules nest too deep";
        if (!registryType(sourceOf(block)))
          warn(`${file}:${block.range.start}: skipped the module ${block.labels[0]}: ${reason}`);
        return undefined;
      }
      const argument = evaluatorOf(copy.lookup);
      const child = instantiate({
        folder: path,
        prefix: `${prefix}module.${block.labels[0]}${suffixOf(copy)}.`,
        parents: [...parents, path],
        input: (key) => (block.attributes.has(key) ? argument(block.attributes.get(key), `{var.${key}}`) : undefined),
      });
      children.set(copy, child);
      return child;
    };

    const outputOf = (declared: Placed, made: Copy[], keys: string[]): unknown => {
      const [first] = made;
      const isIndexed =
        first?.key !== undefined || ["count", "for_each"].some((key) => declared.block.attributes.has(key));
      const [name = "", ...rest] = keys.slice(isIndexed ? 1 : 0);
      const chosen = made.filter(({ key }) => key === keys[0]);
      const values = (chosen.length > 0 ? chosen : made).map((copy) => childOf(declared, copy)?.output(name));
      return values.length === 1 ? select(values[0], rest) : unread(values);
    };

    const resourcesOf = (one: Placed): Resource[] => {
      const { file, block } = one;
      if (!["resource", "data", "module"].includes(block.type)) return [];
      const address = addressOf(block);
      return copies(block).flatMap((copy) => {
        const child = childOf(one, copy);
        if (child) return child.resources();
        const at = DocumentNode.of({ data: evaluateBlock(block, copy.lookup), linesOf: () => block.range }, file);
        return {
          key: prefix + address.join(".") + suffixOf(copy),
          id: prefix + address.at(-1) + suffixOf(copy),
          type: address.slice(0, -1).join("."),
          at,
          properties: at,
          label: file,
          folder: root,
        };
      });
    };
    const isLocalModule = ({ file, block }: Placed): boolean => localFolder(block, file) !== undefined;
    return {
      resources: () =>
        placed.toSorted((a, b) => Number(isLocalModule(a)) - Number(isLocalModule(b))).flatMap(resourcesOf),
      output: (name) => once(attribute(`output.${name}`, "value"), `{output.${name}}`),
    };
  }
  return instantiate({ folder: root, prefix: "", parents: [root] }).resources();
}

const addressOf = ({ type, labels }: Block): string[] => (type === "resource" ? labels : [type, ...labels]);

/** Evaluates each expression once. The hole stays when one turns out to refer to itself. */
function evaluatorOf(lookup: Lookup): (expression: Expression | undefined, hole: string) => unknown {
  const known = new Map<Expression, unknown>();
  return (expression, hole) => {
    if (!expression) return hole;
    if (!known.has(expression)) known.set(expression, hole).set(expression, evaluate(expression, lookup));
    return known.get(expression);
  };
}

export function localModules(files: SourceFile[]): string[] {
  return files.flatMap(({ file, blocks }) => blocks.flatMap((block) => localFolder(block, file) ?? []));
}

function sourceOf({ type, attributes }: Block): string | undefined {
  const source = type === "module" ? attributes.get("source") : undefined;
  return source && String(evaluate(source, () => ""));
}

function localFolder(block: Block, file: string): string | undefined {
  const path = sourceOf(block);
  return path && /^\.\.?\//.test(path) ? posix.join(posix.dirname(file), path, ".") : undefined;
}
