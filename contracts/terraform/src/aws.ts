import { posix } from "node:path";
import { type Resource, Stack } from "@suss/contract-cloudformation";
import type { DocumentNode } from "@suss/extractor";
import { unwrapModule } from "./registry.js";

type Derive = (attributes: DocumentNode, resource: Resource, stack: Stack) => object;

/** Each type's CloudFormation name, the attributes that map one to one, and the properties that take more. */
const TYPES: Record<string, [string, Record<string, string>, Derive?]> = {
  aws_lambda_function: [
    "Lambda::Function",
    {
      FunctionName: "function_name",
      Handler: "handler",
      Runtime: "runtime",
      Layers: "layers",
      DeadLetterConfig: "dead_letter_config",
    },
    lambda,
  ],
  aws_lambda_alias: ["Lambda::Alias", { FunctionName: "function_name" }],
  aws_ecs_task_definition: ["ECS::TaskDefinition", {}, containers],
  aws_dynamodb_table: ["DynamoDB::Table", { TableName: "name" }, table],
  aws_s3_bucket: ["S3::Bucket", { BucketName: "bucket" }],
  aws_sqs_queue: ["SQS::Queue", { QueueName: "name", FifoQueue: "fifo_queue", RedrivePolicy: "redrive_policy" }],
  aws_sns_topic: ["SNS::Topic", { TopicName: "name" }],
  aws_sns_topic_subscription: [
    "SNS::Subscription",
    { TopicArn: "topic_arn", Endpoint: "endpoint", RedrivePolicy: "redrive_policy" },
  ],
  aws_lambda_event_source_mapping: [
    "Lambda::EventSourceMapping",
    {
      EventSourceArn: "event_source_arn",
      FunctionName: "function_name",
      Enabled: "enabled",
      DestinationConfig: "destination_config",
    },
  ],
  aws_pipes_pipe: ["Pipes::Pipe", { Source: "source", Target: "target" }],
  aws_cloudwatch_event_bus: ["Events::EventBus", { Name: "name" }],
  aws_cloudwatch_event_rule: [
    "Events::Rule",
    { EventBusName: "event_bus_name", EventPattern: "event_pattern", State: "state", Enabled: "is_enabled" },
    targets,
  ],
  aws_cloudwatch_event_target: ["Events::Target", { Arn: "arn", DeadLetterConfig: "dead_letter_config" }],
  aws_apigatewayv2_api: [
    "ApiGatewayV2::Api",
    { ProtocolType: "protocol_type", CorsConfiguration: "cors_configuration" },
  ],
  aws_apigatewayv2_route: [
    "ApiGatewayV2::Route",
    { ApiId: "api_id", RouteKey: "route_key", Target: "target", AuthorizationType: "authorization_type" },
  ],
  aws_apigatewayv2_integration: [
    "ApiGatewayV2::Integration",
    {
      IntegrationUri: "integration_uri",
      RequestParameters: "request_parameters",
      PayloadFormatVersion: "payload_format_version",
    },
  ],
  aws_api_gateway_resource: ["ApiGateway::Resource", { ParentId: "parent_id", PathPart: "path_part" }],
  aws_api_gateway_method: [
    "ApiGateway::Method",
    {
      ResourceId: "resource_id",
      HttpMethod: "http_method",
      AuthorizationType: "authorization",
      ApiKeyRequired: "api_key_required",
      RequestValidatorId: "request_validator_id",
    },
    integration,
  ],
};

/** The resources in CloudFormation's terms. Those of any other type stay as they are. */
export function awsStack(resources: Resource[]): Stack {
  const written = new Stack(resources);
  return new Stack(
    resources.map(unwrapModule).map((resource) => {
      const { type, properties } = resource;
      const [name, mapped = {}, derive] = (Object.hasOwn(TYPES, type) && TYPES[type]) || [];
      if (!name) return resource;
      const plain = Object.entries(mapped).map(([to, from]) => [to, properties.get(from).value]);
      const converted = { ...Object.fromEntries(plain), ...derive?.(properties, resource, written) };
      return { ...resource, type: `AWS::${name}`, properties: properties.with(converted) };
    }),
  );
}

/** Without an `archive_file`, nothing says what is in the zip, and the module's folder is the best place to look. */
function lambda(attributes: DocumentNode, _: Resource, stack: Stack): object {
  const zips = [
    attributes.get("filename"),
    attributes.get("source_code_hash"),
    stack.target(attributes.get("s3_key"))?.properties.get("source"),
  ];
  const archive = zips
    .flatMap((zip) => stack.references(zip?.text))
    .find(({ type }) => type.endsWith("archive_file"))?.properties;
  const file = archive?.get("source_file").text;
  const environment = attributes.get("environment", 0);
  return {
    Code: attributes.get("image_uri").exists
      ? undefined
      : (attributes.get("source_path").text ?? archive?.get("source_dir").text ?? posix.dirname(file ?? ".")),
    Environment: environment.text ?? { Variables: environment.get("variables").value },
  };
}

function containers(attributes: DocumentNode): object {
  const settings = (list: DocumentNode): unknown[] =>
    list.items().map((one) => one.text ?? { Name: one.get("name").value, Value: one.get("value").value });
  const ContainerDefinitions = json(attributes.get("container_definitions"))
    .items()
    .map(
      (one) =>
        one.text ?? {
          Name: one.get("name").value,
          Environment: settings(one.get("environment")),
          Secrets: settings(one.get("secrets")),
          EnvironmentFiles: one.get("environmentFiles").value,
        },
    );
  return { ContainerDefinitions };
}

function table(attributes: DocumentNode): object {
  const keysOf = (...keys: DocumentNode[]): object[] =>
    keys.filter(({ exists }) => exists).map(({ value }) => ({ AttributeName: value }));
  const index = (one: DocumentNode, hashKey: DocumentNode): object => ({
    IndexName: one.get("name").value,
    KeySchema: keysOf(
      hashKey,
      one.get("range_key"),
      ...one
        .get("key_schema")
        .items()
        .map((key) => key.get("attribute_name")),
    ),
    Projection: {
      ProjectionType: one.get("projection_type").value,
      NonKeyAttributes: one.get("non_key_attributes").value,
    },
  });
  return {
    ...index(attributes, attributes.get("hash_key")),
    GlobalSecondaryIndexes: attributes
      .get("global_secondary_index")
      .items()
      .map((one) => index(one, one.get("hash_key"))),
    LocalSecondaryIndexes: attributes
      .get("local_secondary_index")
      .items()
      .map((one) => index(one, attributes.get("hash_key"))),
  };
}

function targets(attributes: DocumentNode, rule: Resource, stack: Stack): object {
  const own = stack
    .ofType("aws_cloudwatch_event_target")
    .filter(
      ({ properties }) =>
        stack.target(properties.get("rule")) === rule || properties.get("rule").text === attributes.get("name").text,
    );
  return {
    Targets: own.map(({ properties }) => ({
      Arn: properties.get("arn").value,
      Input: ["input", "input_path", "input_transformer"].map((key) => properties.get(key).value).find(Boolean),
    })),
  };
}

function integration(attributes: DocumentNode, method: Resource, stack: Stack): object {
  const isOwn = ({ properties }: Resource): boolean =>
    stack.target(properties.get("http_method")) === method ||
    ["resource_id", "http_method"].every((key) => properties.get(key).text === attributes.get(key).text);
  const own = stack.ofType("aws_api_gateway_integration").find(isOwn)?.properties;
  return { Integration: { Type: own?.get("type").value, Uri: own?.get("uri").value } };
}

/** The value of an attribute that holds JSON, written as text or with `jsonencode`. */
export function json(node: DocumentNode): DocumentNode {
  try {
    return node.text === undefined ? node : node.with(JSON.parse(node.text));
  } catch {
    return node;
  }
}
