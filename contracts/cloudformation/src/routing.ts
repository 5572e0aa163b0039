import type { BehavioralSummary, Metadata } from "@suss/behavioral-ir";
import { type DocumentNode, declaredSummary } from "@suss/extractor";
import type { Resource, Stack } from "./stack.js";

type Edge = NonNullable<NonNullable<Metadata["routing"]>["edges"]>[number];
type Condition = NonNullable<Edge["conditions"]>[number];

const EDGES = new Map<string, (resource: Resource, stack: Stack) => Edge[]>([
  ["AWS::ElasticLoadBalancingV2::Listener", listenerEdges],
  ["AWS::ElasticLoadBalancingV2::ListenerRule", ruleEdges],
  ["AWS::ElasticLoadBalancingV2::TargetGroup", targetEdges],
  ["AWS::ECS::Service", serviceEdges],
]);

/** For each field of a rule's condition that a URL can answer: our name for it, and where its values are. */
const FIELDS = new Map([
  ["path-pattern", { field: "path", config: "PathPatternConfig" }],
  ["host-header", { field: "host", config: "HostHeaderConfig" }],
  ["http-request-method", { field: "method", config: "HttpRequestMethodConfig" }],
  ["query-string", { field: "query", config: "QueryStringConfig" }],
]);

/** A summary for each resource that passes a request on, from a load balancer to a deployable. */
export function routingSummaries(stack: Stack, document: string): BehavioralSummary[] {
  return stack.resources.flatMap((resource) => {
    const edges = EDGES.get(resource.type)?.(resource, stack) ?? [];
    if (edges.length === 0) return [];
    const { key: name, label: file, at } = resource;
    const metadata = { routing: { document, edges } };
    return declaredSummary({ kind: "library", name, file, range: at.lines, binding: null, metadata });
  });
}

function listenerEdges({ key, properties }: Resource, stack: Stack): Edge[] {
  const port = { field: "port", values: properties.get("Port").texts() };
  return [
    { from: nodeOf(properties.get("LoadBalancerArn"), stack), to: key, edge: "listens", conditions: [port] },
    ...actionEdges(key, properties.get("DefaultActions"), stack).map(
      (edge): Edge => ({ ...edge, priority: "default" }),
    ),
  ];
}

function ruleEdges({ key, properties }: Resource, stack: Stack): Edge[] {
  const priority = Number(properties.get("Priority").text);
  return [
    {
      from: nodeOf(properties.get("ListenerArn"), stack),
      to: key,
      edge: "matches",
      priority: Number.isFinite(priority) ? priority : "unknown",
      conditions: properties.get("Conditions").items().map(conditionOf),
    },
    ...actionEdges(key, properties.get("Actions"), stack),
  ];
}

function conditionOf(condition: DocumentNode): Condition {
  const written = condition.get("Field").text ?? "condition";
  const known = FIELDS.get(written);
  if (!known) return { field: written, values: [] };
  const values = [...condition.get("Values").items(), ...condition.get(known.config, "Values").items()];
  const textOf = (value: DocumentNode): string =>
    value.text ?? `${value.get("Key").text ?? "*"}=${value.get("Value").text ?? "*"}`;
  return { field: known.field, values: values.map(textOf) };
}

function actionEdges(from: string, list: DocumentNode, stack: Stack): Edge[] {
  const actions = list.items();
  const signsIn = actions.some((action) => action.get("Type").text?.startsWith("authenticate"));
  const guard = signsIn && { conditions: [{ field: "sign-in", values: [] }] };
  return actions.flatMap((action): Edge[] => {
    const answer =
      action.get("FixedResponseConfig", "StatusCode").text ?? action.get("RedirectConfig", "StatusCode").text;
    if (answer) return [{ from, to: answer.replace("HTTP_", ""), edge: "responds", ...guard }];
    const weighted = action.get("ForwardConfig", "TargetGroups").items();
    const groups = [action, ...weighted.filter((group) => group.get("Weight").text !== "0")]
      .map((owner) => owner.get("TargetGroupArn"))
      .filter(({ exists }) => exists)
      .map((group) => nodeOf(group, stack));
    return [...new Set(groups)].map((to) => ({ from, to, edge: "forwards", ...guard }));
  });
}

function targetEdges({ key, properties }: Resource, stack: Stack): Edge[] {
  const targets = properties.get("Targets").items();
  return targets.map((target) => ({ from: key, to: nodeOf(target.get("Id"), stack), edge: "targets" }));
}

function serviceEdges({ properties }: Resource, stack: Stack): Edge[] {
  const task = nodeOf(properties.get("TaskDefinition"), stack);
  return properties
    .get("LoadBalancers")
    .items()
    .map((entry) => ({
      from: nodeOf(entry.get("TargetGroupArn"), stack),
      to: `${task}/${entry.get("ContainerName").text ?? "container"}`,
      edge: "targets",
    }));
}

/** What another stack declares goes by the text that refers to it. */
function nodeOf(reference: DocumentNode, stack: Stack): string {
  return stack.target(reference)?.key ?? reference.text ?? "{}";
}
