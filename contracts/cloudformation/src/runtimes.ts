import { posix } from "node:path";
import type { BehavioralSummary, Metadata } from "@suss/behavioral-ir";
import type { DocumentNode } from "@suss/extractor";
import { codeScopeOf, FUNCTION_TYPES } from "./code.js";
import type { Declare, Resource, Stack } from "./stack.js";

const names = (text: string): string[] => text.trim().split(/\s+/);

const PROVIDED = {
  lambda: names(`
    _HANDLER _X_AMZN_TRACE_ID AWS_ACCESS_KEY AWS_ACCESS_KEY_ID AWS_DEFAULT_REGION AWS_EXECUTION_ENV
    AWS_LAMBDA_FUNCTION_MEMORY_SIZE AWS_LAMBDA_FUNCTION_NAME AWS_LAMBDA_FUNCTION_VERSION AWS_LAMBDA_INITIALIZATION_TYPE
    AWS_LAMBDA_LOG_GROUP_NAME AWS_LAMBDA_LOG_STREAM_NAME AWS_LAMBDA_RUNTIME_API AWS_REGION AWS_SECRET_ACCESS_KEY
    AWS_SESSION_TOKEN AWS_XRAY_CONTEXT_MISSING AWS_XRAY_DAEMON_ADDRESS GEM_PATH LAMBDA_RUNTIME_DIR LAMBDA_TASK_ROOT
    LANG LD_LIBRARY_PATH NODE_PATH PATH PWD PYTHONPATH TZ`),
  "ecs-task": names(
    "AWS_DEFAULT_REGION AWS_EXECUTION_ENV AWS_REGION ECS_CONTAINER_METADATA_URI ECS_CONTAINER_METADATA_URI_V4 HOME HOSTNAME PATH",
  ),
};
/** Settings that the runtime, the SDK or a layer reads, so the project's code need not. */
const READ_BY_PLATFORM = /^(AWS_|NODE_|OTEL_|DD_|NEW_RELIC_|LUMIGO_|PYTHON|RUBY|BUNDLE_|JAVA_)/;

interface Deployable {
  target: keyof typeof PROVIDED;
  name: string;
  variables: [string, DocumentNode][];
  codeScope: Metadata["codeScope"];
  /** Some of its variables come from a place that was not read. */
  isOpen: boolean;
}

/** `scopes` gives a code folder by the name of a function or container, in place of what the manifest says. */
export function runtimeSummaries(stack: Stack, declare: Declare, scopes: Record<string, unknown>): BehavioralSummary[] {
  return stack.resources.flatMap((resource) =>
    deployablesOf(resource).map((deployable) => {
      const { target: deploymentTarget, name: instanceName } = deployable;
      const given = scopes[instanceName];
      const physicalName = resource.properties.get("FunctionName").text;
      return declare(resource, {
        kind: "library",
        name: instanceName,
        transport: "os",
        semantics: { name: "runtime-config", deploymentTarget, instanceName },
        deployableUnit: { deploymentTarget, instanceName },
        metadata: {
          runtimeContract: { ...contractOf(deployable, resource, stack), ...(physicalName && { physicalName }) },
          codeScope:
            typeof given === "string" ? { kind: "codeUri", path: posix.join(given, ".") } : deployable.codeScope,
        },
      });
    }),
  );
}

function deployablesOf(resource: Resource): Deployable[] {
  const { id, type, properties } = resource;
  if (FUNCTION_TYPES.includes(type)) {
    const variables = properties.get("Environment", "Variables");
    const isOpen =
      [properties.get("Environment").text, variables.text].some(Boolean) ||
      variables.entries().some(([name]) => /[{:]/.test(name));
    const listed = variables.entries().filter(([name]) => !/[{:]/.test(name));
    return [{ target: "lambda", name: id, variables: listed, codeScope: codeScopeOf(resource), isOpen }];
  }
  if (type !== "AWS::ECS::TaskDefinition") return [];
  return properties
    .get("ContainerDefinitions")
    .items()
    .map((container) => {
      const settings = ["Environment", "Secrets"].flatMap((key) => container.get(key).items());
      return {
        target: "ecs-task",
        name: `${id}/${container.get("Name").text ?? "container"}`,
        variables: settings.flatMap((setting) =>
          setting
            .get("Name")
            .texts()
            .map((name): [string, DocumentNode] => [name, setting.get("Value")]),
        ),
        codeScope: codeScopeOf(resource),
        isOpen: container.get("EnvironmentFiles").exists || [container, ...settings].some(({ isMap }) => !isMap),
      };
    });
}

function contractOf(
  { target, variables, isOpen }: Deployable,
  { globals = [] }: Resource,
  stack: Stack,
): Metadata["runtimeContract"] {
  const envVars = [...new Set([...variables.map(([name]) => name), ...PROVIDED[target]])];
  const sourceOf = (name: string): "platform" | "globals" | "template" => {
    if (PROVIDED[target].includes(name) || READ_BY_PLATFORM.test(name)) return "platform";
    return globals.includes(name) ? "globals" : "template";
  };
  const targets = variables.flatMap(([name, value]) => {
    // A parameter that names one resource here may name another in the next template.
    const sharing = /^\{[^{}]+\}$/.test(value.text ?? "") ? stack.named(value.text) : [];
    const resource = stack.ownTarget(value) ?? (sharing.length === 1 ? sharing[0] : undefined);
    return resource ? [[name, { kind: "ref", logicalId: resource.id }] as const] : [];
  });
  const values = variables.flatMap(([name, value]) => {
    const text = namedBy(name, value, stack);
    return text ? [[name, text] as const] : [];
  });
  return {
    envVars,
    envVarSources: Object.fromEntries(envVars.map((name) => [name, sourceOf(name)])),
    envVarTargets: Object.fromEntries(targets),
    envVarValues: Object.fromEntries(values),
    ...(isOpen && { unlisted: "any" }),
  };
}

/** Summaries get shared, so a value is kept only when it names a resource, or the variable's name says that it does. */
function namedBy(variable: string, value: DocumentNode, stack: Stack): string | undefined {
  const target = stack.target(value);
  // The rules of other stacks know a bus only by its name.
  if (target) return target.type === "AWS::Events::EventBus" ? target.properties.get("Name").text : undefined;
  const { text = "" } = value;
  const isResource =
    /^(arn:[^:]*(::\w+\})?:(sqs|sns|events|lambda):|https:\/\/sqs\.)/.test(text) || stack.named(text).length > 0;
  const saysSo =
    !/secret|password|token|key/i.test(variable) &&
    /table|queue|topic|bus|bucket|function|lambda|index|name|arn|stage|env|prefix/i.test(variable);
  return isResource || saysSo ? text : undefined;
}
