import { posix } from "node:path";
import type { DocumentNode } from "@suss/extractor";
import { isMap, resolveIntrinsics } from "./intrinsics.js";
import { type Resource, Stack } from "./stack.js";

const MAX_DEPTH = 10;
const MAX_RESOURCES = 20_000;
const MAX_TEXT = 100_000;
const LOCATIONS = new Map([
  ["AWS::CloudFormation::Stack", "TemplateURL"],
  ["AWS::Serverless::Application", "Location"],
]);

/** One use of a template, with the parameters that its parent passes. */
interface Instance {
  template: DocumentNode;
  prefix: string;
  resolve(node: DocumentNode): DocumentNode;
  children: Map<string, Instance>;
}

/** The resources of a template and of the local stacks nested in it, with `Globals` merged in. */
export function loadTemplate(
  root: DocumentNode,
  read: (file: string) => DocumentNode | undefined,
  warn: (message: string) => void,
): Stack {
  const instances: Instance[] = [];
  let count = 0;
  const load = (
    template: DocumentNode,
    prefix: string,
    parameter: (name: string) => string | undefined,
    parents: string[],
  ): Instance => {
    const instance = instanceOf(template, prefix, parameter);
    instances.push(instance);
    for (const [id, at] of template.get("Resources").entries()) {
      count++;
      if (!LOCATIONS.has(at.get("Type").text ?? "")) continue;
      const file = locationOf(at);
      const child = file === undefined ? undefined : read(file);
      const skip = (reason: string): void =>
        warn(`${template.file}:${at.lines.start}: skipped the stack ${prefix}${id}: ${reason}`);
      const given = (name: string): string | undefined =>
        instance.resolve(at.get("Properties", "Parameters", name)).text;
      if (!child) skip("its template is not a local file");
      else if (parents.includes(child.file)) skip("it contains itself");
      else if (parents.length > MAX_DEPTH || count > MAX_RESOURCES) skip("the stacks nest too deep");
      else instance.children.set(id, load(child, `${prefix}${id}/`, given, [...parents, child.file]));
    }
    return instance;
  };
  load(root, "", () => undefined, [root.file]);
  const exported = JSON.stringify(instances.map(exportsOf));
  return new Stack(instances.flatMap((instance) => resourcesOf(instance, exported)));
}

function instanceOf(template: DocumentNode, prefix: string, parameter: (name: string) => string | undefined): Instance {
  const children = new Map<string, Instance>();
  const known = new Map<string, string>();
  const passed = (name: string): string | undefined => {
    const [id = "", output] = name.split(".Outputs.");
    if (output === undefined) return parameter(name);
    const child = children.get(id);
    return child?.resolve(child.template.get("Outputs", output, "Value")).text;
  };
  const lookup = (name: string): string => {
    if (template.get("Resources", name).exists) return `{${prefix}${name}}`;
    // The hole stays when two stacks pass each other's outputs in a circle.
    if (!known.has(name)) known.set(name, `{${name}}`).set(name, passed(name)?.slice(0, MAX_TEXT) ?? `{${name}}`);
    return known.get(name) ?? "{}";
  };
  return { template, prefix, children, resolve: (node) => node.with(resolveIntrinsics(node.value, lookup)) };
}

/** What a template hands to stacks that were not read. */
function exportsOf({ template, resolve, children }: Instance): unknown[] {
  const outputs = template
    .get("Outputs")
    .entries()
    .flatMap(([, output]) => (output.get("Export").exists ? output.get("Value") : []));
  const parameters = template
    .get("Resources")
    .entries()
    .filter(([id, at]) => LOCATIONS.has(at.get("Type").text ?? "") && !children.has(id))
    .map(([, at]) => at.get("Properties", "Parameters"));
  return [...outputs, ...parameters].map((node) => resolve(node).value);
}

export function nestedTemplates(template: DocumentNode): string[] {
  return template
    .get("Resources")
    .entries()
    .flatMap(([, node]) => locationOf(node) ?? []);
}

function locationOf(node: DocumentNode): string | undefined {
  const key = LOCATIONS.get(node.get("Type").text ?? "");
  const path = key && node.get("Properties", key).text;
  return path && !/^\w+:/.test(path) ? posix.join(posix.dirname(node.file), path) : undefined;
}

function resourcesOf({ template, prefix, resolve }: Instance, exported: string): Resource[] {
  return template
    .get("Resources")
    .entries()
    .flatMap(([id, at]): Resource[] => {
      const type = at.get("Type").text;
      if (!type) return [];
      const own = resolve(at.get("Properties"));
      const globals = resolve(template.get("Globals", type.replace(/^AWS::Serverless::/, "")));
      const variables = globals
        .get("Environment", "Variables")
        .entries()
        .map(([name]) => name);
      const key = prefix + id;
      return [
        {
          key,
          id: /Function|TaskDefinition/.test(type) ? key : id,
          type,
          at,
          properties: own.with(merge(globals.value, own.value)),
          metadata: at.get("Metadata"),
          label: `cloudformation:${template.file}`,
          folder: posix.dirname(template.file),
          globals: variables.filter((name) => !own.get("Environment", "Variables", name).exists),
          apiDefaults: resolve(template.get("Globals")),
          exported: exported.includes(`{${key}}`),
        },
      ];
    });
}

function merge(global: unknown, own: unknown): unknown {
  if (Array.isArray(global) && Array.isArray(own)) return [...global, ...own];
  if (!isMap(global) || !isMap(own)) return own ?? global;
  return {
    ...global,
    ...Object.fromEntries(Object.entries(own).map(([key, value]) => [key, merge(global[key], value)])),
  };
}
