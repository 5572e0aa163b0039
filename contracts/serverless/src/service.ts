import { posix } from "node:path";
import { type Resource, resolveIntrinsics, Stack } from "@suss/contract-cloudformation";
import type { DocumentNode } from "@suss/extractor";
import { impliedTopics, samEvent } from "./events.js";
import { expandVariables } from "./variables.js";

/** Plugins that wire no resources. Any other may send to a queue. */
const BUILDS_ONLY = /offline|esbuild|webpack|typescript|bundle|prune|dotenv|iam-roles|localstack|export-env/;
/** Plugins that add variables of their own to each function. Those that only serve local runs do not. */
const SETS_VARIABLES = /(?<!export-)env|secret|lift|(?<!offline-)ssm/;

/** A service's functions as SAM would declare them, beside its `resources`. */
export function loadService(
  written: DocumentNode,
  read: (file: string) => DocumentNode | undefined,
  warn: (message: string) => void,
): Stack {
  const expanded = expandVariables(written, read);
  const topics = impliedTopics(expanded);
  const root = expanded.with(resolveIntrinsics(expanded.value, (name) => topics.get(name) ?? `{${name}}`));
  const skip = (node: DocumentNode, what: string): void => warn(`${root.file}:${node.lines.start}: ${what}`);
  const provider = root.get("provider");
  const cloud = provider.get("name").text ?? provider.text;
  if (cloud !== "aws") {
    skip(provider, `skipped the service: its provider is ${cloud}, and only aws is read`);
    return new Stack([]);
  }
  const plugins = [...root.get("plugins").texts(), ...root.get("plugins", "modules").texts()];
  if (plugins.length > 0) skip(root.get("plugins"), `did not read what these plugins add: ${plugins.join(", ")}`);

  const place = { label: `serverless:${root.file}`, folder: posix.dirname(root.file) };
  const sections = (key: string): DocumentNode[] => root.get(key).items();
  const exported = JSON.stringify(
    sections("resources").flatMap((section) =>
      section
        .get("Outputs")
        .entries()
        .map(([, output]) => output.get("Export").exists && output.value),
    ),
  );
  const resources = sections("resources")
    .flatMap((section) => section.get("Resources").entries())
    .map(
      ([id, at]): Resource => ({
        ...place,
        label: `${place.label}#resources`,
        key: id,
        id,
        at,
        type: at.get("Type").text ?? "",
        properties: at.get("Properties"),
        exported: plugins.some((plugin) => !BUILDS_ONLY.test(plugin)) || exported.includes(`{${id}}`),
      }),
    );

  // The Lift plugin deploys a queue's worker as one more function of the service.
  const workers = root
    .get("constructs")
    .entries()
    .flatMap(([id, construct]) =>
      construct.get("worker").isMap ? [[`${id}Worker`, construct.get("worker")] as const] : [],
    );
  const functions = [...sections("functions").flatMap((section) => section.entries()), ...workers].map(
    ([id, at]): Resource => {
      const key = `${logicalName(id)}LambdaFunction`;
      const overrides = sections("resources").flatMap((section) =>
        ["extensions", "Resources"].map((part) => section.get(part, key, "Properties")),
      );
      const unread: unknown[] = [];
      const events = at
        .get("events")
        .items()
        .flatMap((item) => item.entries())
        .flatMap(([type, settings]) => {
          const event = samEvent(type, settings, provider);
          if (event) return [event];
          skip(settings, `skipped the ${type} event of ${id}`);
          unread.push(settings.value);
          return [];
        });
      const [shared, own] = [provider.get("environment"), at.get("environment")];
      const isOpen = [shared, own].some(({ text }) => text) || plugins.some((plugin) => SETS_VARIABLES.test(plugin));
      const variables = Object.fromEntries(
        [shared, own, ...overrides.map((node) => node.get("Environment", "Variables"))]
          .flatMap((node) => node.entries())
          .map(([name, { value }]) => [name, value]),
      );
      const service = root.get("service").text ?? root.get("service", "name").text;
      return {
        ...place,
        key,
        id,
        at,
        type: "AWS::Serverless::Function",
        globals: shared
          .entries()
          .map(([name]) => name)
          .filter((name) => !own.get(name).exists),
        apiDefaults: at.with({ HttpApi: { Cors: provider.get("httpApi", "cors").value } }),
        properties: at.with({
          FunctionName: at.get("name").text ?? `${service}-{stage}-${id}`,
          Handler: at.get("handler").text,
          Runtime: at.get("runtime").text ?? provider.get("runtime").text,
          Environment: { Variables: { ...variables, ...(isOpen && { "{unread}": "" }) } },
          Events: Object.fromEntries(events.map((event, index) => [index, event])),
          Layers: at.get("layers").value ?? provider.get("layers").value,
          Destinations: [
            at.get("onError").value,
            at.get("destinations").value,
            unread,
            overrides.map(({ value }) => value),
          ],
        }),
      };
    },
  );
  return new Stack([...functions, ...resources.filter(({ key }) => !functions.some((fn) => fn.key === key))]);
}

/** The framework's own rule, which `resources` rely on to refer to a function. */
function logicalName(name: string): string {
  return name
    .replace(/^./, (first) => first.toUpperCase())
    .replaceAll("-", "Dash")
    .replaceAll("_", "Underscore");
}
