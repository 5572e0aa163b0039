import { posix } from "node:path";
import type { DocumentNode } from "@suss/extractor";
import { isMap, resolveIntrinsics } from "./intrinsics.js";
import { type Resource, Stack } from "./stack.js";

const MAX_DEPTH = 10;
const MAX_RESOURCES = 20_000;
const LOCATIONS = new Map([
  ["AWS::CloudFormation::Stack", "TemplateURL"],
  ["AWS::Serverless::Application", "Location"],
]);

/** The resources of a template and of the local stacks nested in it, with `Globals` merged in. */
export function loadTemplate(
  root: DocumentNode,
  read: (file: string) => DocumentNode | undefined,
  warn: (message: string) => void,
): Stack {
  const resources: Resource[] = [];
  const load = (
    template: DocumentNode,
    prefix: string,
    parameters: DocumentNode | undefined,
    parents: string[],
  ): void => {
    for (const resource of resourcesOf(template, prefix, parameters)) {
      resources.push(resource);
      if (!LOCATIONS.has(resource.type)) continue;
      const file = locationOf(resource.at);
      const child = file === undefined ? undefined : read(file);
      const skip = (reason: string): void =>
        warn(`${template.file}:${resource.at.lines.start}: skipped the stack ${resource.key}: ${reason}`);
      if (!child) skip("its template is not a local file");
      else if (parents.includes(child.file)) skip("it contains itself");
      else if (parents.length > MAX_DEPTH || resources.length > MAX_RESOURCES) skip("the stacks nest too deep");
      else load(child, `${resource.key}/`, resource.properties.get("Parameters"), [...parents, child.file]);
    }
  };
  load(root, "", undefined, [root.file]);
  return new Stack(resources);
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

function resourcesOf(template: DocumentNode, prefix: string, parameters: DocumentNode | undefined): Resource[] {
  const lookup = (name: string): string =>
    template.get("Resources", name).exists ? `{${prefix}${name}}` : (parameters?.get(name).text ?? `{${name}}`);
  const resolve = (node: DocumentNode): DocumentNode => node.with(resolveIntrinsics(node.value, lookup));
  const exports = template
    .get("Outputs")
    .entries()
    .filter(([, output]) => prefix || output.get("Export").exists);
  const exported = exports.map(([, output]) => resolve(output.get("Value")).text).join();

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
