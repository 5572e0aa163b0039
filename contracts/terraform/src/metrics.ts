import type { BehavioralSummary, Metadata } from "@suss/behavioral-ir";
import { type Resource, Stack } from "@suss/contract-cloudformation";
import type { DocumentNode } from "@suss/extractor";
import { declare } from "./declare.js";

/** The aligners and reducers that turn a distribution into one number. */
const TO_NUMBER = /^(ALIGN|REDUCE)_(PERCENTILE_\d+|MEAN|COUNT|STDDEV)$/;

const metric = (metricSystem: string, metricType: string | undefined) =>
  ({ name: "metric", metricSystem, metricType: metricType || null }) as const;

export function metricSummaries(resources: Resource[]): BehavioralSummary[] {
  const stack = new Stack(resources);
  return resources.flatMap((resource) => {
    const { properties } = resource;
    const watched = (owner: DocumentNode, key: string) =>
      metric("cloudwatch", `${owner.get("namespace").text}/${owner.get(key).text}`);
    switch (resource.type) {
      case "google_logging_metric":
        return logMetric(resource);
      case "google_monitoring_alert_policy":
        return properties
          .get("conditions")
          .items()
          .flatMap((condition, index) => alertCondition(resource, condition, index, stack));
      case "aws_cloudwatch_log_metric_filter":
        return declare(resource, "library", watched(properties.get("metric_transformation", 0), "name"), {
          metricContract: { values: "number" },
        });
      case "aws_cloudwatch_metric_alarm":
        return properties.get("metric_name").exists
          ? declare(resource, "consumer", watched(properties, "metric_name"), {
              metricReading: { comparesTo: "number" },
            })
          : [];
      default:
        return [];
    }
  });
}

function logMetric(resource: Resource): BehavioralSummary {
  const descriptor = resource.properties.get("metric_descriptor", 0);
  const valueType = descriptor.get("value_type").text ?? "INT64";
  const accumulates = (["gauge", "delta", "cumulative"] as const).find(
    (kind) => kind === descriptor.get("metric_kind").text?.toLowerCase(),
  );
  const metricContract: Metadata["metricContract"] = {
    ...(!valueType.includes("{") && { values: valueType === "DISTRIBUTION" ? "histogram" : "number" }),
    ...(accumulates && { accumulates }),
  };
  return declare(
    resource,
    "library",
    metric("cloud-monitoring", `logging.googleapis.com/user/${resource.properties.get("name").text}`),
    { metricContract },
  );
}

function alertCondition(policy: Resource, condition: DocumentNode, index: number, stack: Stack): BehavioralSummary[] {
  const threshold = condition.get("condition_threshold", 0);
  const filter = threshold.get("filter").text ?? condition.get("condition_absent", 0, "filter").text;
  const written = /metric\.type\s*=\s*"([^"]+)"/.exec(filter ?? "")?.[1];
  if (!written) return [];
  const type = written.replace(/\{[^{}]+\}/g, (hole) => stack.references(hole)[0]?.properties.get("name").text ?? hole);
  const steps = threshold
    .get("aggregations")
    .items()
    .flatMap((one) => [...one.get("per_series_aligner").texts(), ...one.get("cross_series_reducer").texts()]);
  const isKnown = threshold.exists && !JSON.stringify([steps, threshold.get("aggregations").texts()]).includes("{");
  const metricReading: Metadata["metricReading"] = isKnown
    ? { comparesTo: "number", ...(steps.some((step) => TO_NUMBER.test(step)) && { reducesTo: "number" }) }
    : {};
  return [declare(policy, "consumer", metric("cloud-monitoring", type), { metricReading }, `${policy.key}#${index}`)];
}
