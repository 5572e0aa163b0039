import { type BehavioralSummary, boundaryLabel } from "@suss/behavioral-ir";

/** Each route, such as `GET /orders/{id}`, with the statuses that it sends, in order. */
export function routesOf(summaries: readonly BehavioralSummary[]): Record<string, number[]> {
  const routes: Record<string, number[]> = {};
  for (const { label, summary } of labelled(summaries, "handler")) {
    const statuses = summary.transitions.flatMap(({ output }) =>
      output.type === "response" && output.statusCode?.type === "literal" ? [Number(output.statusCode.value)] : [],
    );
    routes[label] = [...new Set([...(routes[label] ?? []), ...statuses])].sort((a, b) => a - b);
  }
  return routes;
}

/** Each request that is sent, such as `GET /orders/{id}`, in the order of the source. */
export function callsOf(summaries: readonly BehavioralSummary[]): string[] {
  return labelled(summaries, "client").map(({ label }) => label);
}

function labelled(
  summaries: readonly BehavioralSummary[],
  kind: string,
): { label: string; summary: BehavioralSummary }[] {
  return summaries.flatMap((summary) => {
    const binding = summary.identity.boundaryBinding;
    return summary.kind === kind && binding ? [{ label: boundaryLabel(binding), summary }] : [];
  });
}

/** Each thing that the code does to a store, queue or other service, as its class and its boundary. Sorted. */
export function interactionsOf(summaries: readonly BehavioralSummary[]): string[] {
  const found = summaries
    .flatMap(({ transitions }) => transitions.flatMap(({ effects }) => effects))
    .flatMap((effect) =>
      effect.type === "interaction" ? `${effect.interaction.class} ${boundaryLabel(effect.binding)}` : [],
    );
  return [...new Set(found)].sort();
}
