import { posix } from "node:path";
import type { Resource } from "@suss/contract-cloudformation";
import { DocumentNode } from "@suss/extractor";
import { evaluate, evaluateBlock, type Lookup, select } from "./evaluate.js";
import type { Block, Expression } from "./hcl.js";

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

const MAX_MODULES = 1000;

/** The resources of a module and of the local modules that it calls, with Terraform's own types and attributes. */
export function loadModule(
  root: string,
  read: (folder: string) => SourceFile[],
  warn: (message: string) => void,
): Resource[] {
  let count = 0;

  function instantiate({ folder, prefix, parents, input }: Instance): {
    resources(): Resource[];
    output(name: string): unknown;
  } {
    const placed = read(folder).flatMap(({ file, blocks }) => blocks.map((block) => ({ file, block })));
    const blocksOf = (type: string): Block[] => placed.map(({ block }) => block).filter((block) => block.type === type);
    const attribute = (type: string, label: string, name: string): Expression | undefined =>
      blocksOf(type)
        .find(({ labels }) => labels[0] === label)
        ?.attributes.get(name);
    const locals = new Map(blocksOf("locals").flatMap(({ attributes }) => [...attributes]));
    const known = new Map<Expression, unknown>();
    // The hole stays when the expression turns out to refer to itself.
    const once = (expression: Expression | undefined, hole: string): unknown => {
      if (!expression) return hole;
      if (!known.has(expression)) known.set(expression, hole).set(expression, evaluate(expression, lookup));
      return known.get(expression);
    };

    const children = new Map(
      placed.flatMap(({ file, block }) => {
        const [name = ""] = block.labels;
        const path = localFolder(block, file);
        if (block.type !== "module") return [];
        if (path === undefined || parents.includes(path) || ++count > MAX_MODULES) {
          warn(
            `${file}:${block.range.start}: skipped the module ${name}: ${path === undefined ? "its source is not a local folder" : "the modules nest too deep"}`,
          );
          return [];
        }
        const given = (key: string): unknown =>
          block.attributes.has(key) ? once(block.attributes.get(key), `{var.${key}}`) : undefined;
        return [
          [
            name,
            instantiate({
              folder: path,
              prefix: `${prefix}module.${name}.`,
              parents: [...parents, path],
              input: given,
            }),
          ] as const,
        ];
      }),
    );

    const lookup: Lookup = (type, [name = "", ...keys]) => {
      const hole = `{${type}.${name}}`;
      if (type === "local") return select(once(locals.get(name), hole), keys);
      if (type === "var")
        return select(input ? (input(name) ?? once(attribute("variable", name, "default"), hole)) : hole, keys);
      if (type === "path") return name === "module" ? posix.relative(root, folder) || "." : ".";
      if (type === "module") return select(children.get(name)?.output(keys[0] ?? "") ?? hole, keys.slice(1));
      return type === "data" ? `{${prefix}data.${name}.${keys[0]}}` : `{${prefix}${type}.${name}}`;
    };

    const resourceOf = ({ file, block }: (typeof placed)[number]): Resource[] => {
      const isUnreadModule = block.type === "module" && !children.has(block.labels[0] ?? "");
      if (block.type !== "resource" && block.type !== "data" && !isUnreadModule) return [];
      const address = [...(block.type === "resource" ? [] : [block.type]), ...block.labels];
      const at = DocumentNode.of({ data: evaluateBlock(block, lookup), linesOf: () => block.range }, file);
      const type = address.slice(0, -1).join(".");
      return [
        {
          key: prefix + address.join("."),
          id: prefix + address.at(-1),
          type,
          at,
          properties: at,
          label: file,
          folder: root,
        },
      ];
    };
    return {
      resources: () => [...placed.flatMap(resourceOf), ...[...children.values()].flatMap((child) => child.resources())],
      output: (name) => once(attribute("output", name, "value"), `{output.${name}}`),
    };
  }
  return instantiate({ folder: root, prefix: "", parents: [root] }).resources();
}

export function localModules(files: SourceFile[]): string[] {
  return files.flatMap(({ file, blocks }) => blocks.flatMap((block) => localFolder(block, file) ?? []));
}

function localFolder({ type, attributes }: Block, file: string): string | undefined {
  const source = type === "module" ? attributes.get("source") : undefined;
  const path = source && String(evaluate(source, () => ""));
  return path && /^\.\.?\//.test(path) ? posix.join(posix.dirname(file), path, ".") : undefined;
}
