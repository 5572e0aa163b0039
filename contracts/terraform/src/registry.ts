// The registry modules that wrap one resource each, restated as that resource.
import type { Resource } from "@suss/contract-cloudformation";
import type { DocumentNode } from "@suss/extractor";

const MODULES = new Map<string | undefined, [string, (inputs: DocumentNode) => object]>([
  ["terraform-aws-modules/lambda/aws", ["aws_lambda_function", lambda]],
  ["terraform-aws-modules/dynamodb-table/aws", ["aws_dynamodb_table", table]],
]);

export const registryType = (source: string | undefined): string | undefined => MODULES.get(source)?.[0];

export function unwrapModule(resource: Resource): Resource {
  const { properties } = resource;
  const [type, restate] = (resource.type === "module" && MODULES.get(properties.get("source").text)) || [];
  if (!type || !restate || properties.get("create_layer").value === true) return resource;
  return { ...resource, type, properties: properties.with({ ...Object(properties.value), ...restate(properties) }) };
}

function lambda(inputs: DocumentNode): object {
  const [source] = inputs.get("source_path").items();
  return {
    source_path: source?.text ?? source?.get("path").text,
    filename: inputs.get("local_existing_package").value,
    environment: [{ variables: inputs.get("environment_variables").value }],
    // Its own event sources are not read as subscriptions, so their channels must not look idle.
    dead_letter_config: [
      "dead_letter_target_arn",
      "destination_on_failure",
      "destination_on_success",
      "event_source_mapping",
    ].map((key) => inputs.get(key).value),
  };
}

function table(inputs: DocumentNode): object {
  return {
    global_secondary_index: inputs.get("global_secondary_indexes").value,
    local_secondary_index: inputs.get("local_secondary_indexes").value,
  };
}
