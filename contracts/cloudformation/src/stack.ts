import type { BehavioralSummary, BoundaryBinding, Metadata } from "@suss/behavioral-ir";
import { type DocumentNode, declaredSummary } from "@suss/extractor";

/**
 * A resource in CloudFormation's terms, whichever tool declared it. Its values hold no functions: whatever is decided
 * at deploy time is a `{hole}` in a string, and a hole that holds a resource's key refers to that resource.
 */
export interface Resource {
  key: string;
  /** What reports call it. */
  id: string;
  type: string;
  properties: DocumentNode;
  /** Where it is written. */
  at: DocumentNode;
  /** The file as summaries name it, such as `cloudformation:template.yaml`. */
  label: string;
  /** The folder that its paths start from. */
  folder: string;
  metadata?: DocumentNode;
  /** The variables that it has because the document gives them to every function. */
  globals?: readonly string[];
  /** The settings of the APIs that its events make without naming one, under `Api` and `HttpApi`. */
  apiDefaults?: DocumentNode;
  /** It is handed to something that was not read, such as another stack. */
  exported?: boolean;
}

const NAME_KEYS = new Map([
  ["AWS::DynamoDB::Table", "TableName"],
  ["AWS::DynamoDB::GlobalTable", "TableName"],
  ["AWS::Serverless::SimpleTable", "TableName"],
  ["AWS::S3::Bucket", "BucketName"],
  ["AWS::SQS::Queue", "QueueName"],
  ["AWS::SNS::Topic", "TopicName"],
  ["AWS::Serverless::Function", "FunctionName"],
  ["AWS::Lambda::Function", "FunctionName"],
]);
const PASSES_ON = /^(data\.|module$|Custom::)|::CloudFormation::|::Application$|::SSM::|_ssm_/;

export class Stack {
  private readonly byName = new Map<string | undefined, Resource[]>();
  private readonly byKey: Map<string, Resource>;

  constructor(readonly resources: readonly Resource[]) {
    this.byKey = new Map(resources.map((resource) => [resource.key, resource]));
    for (const resource of resources) {
      const name = resource.properties.get(NAME_KEYS.get(resource.type) ?? "").text;
      if (name) this.byName.set(name, [...this.named(name), resource]);
    }
  }

  /** The stores, channels and functions that are deployed under a name. */
  named(name: string | undefined): Resource[] {
    return this.byName.get(name) ?? [];
  }

  ofType(...types: string[]): Resource[] {
    return this.resources.filter(({ type }) => types.includes(type));
  }

  /** The resources that a string refers to. */
  references(text: string | undefined): Resource[] {
    return [...(text ?? "").matchAll(/\{([^{}]+)\}/g)].flatMap(([, key = ""]) => this.byKey.get(key) ?? []);
  }

  /** The resource that a name, URL or ARN stands for. An alias or a version stands for its function. */
  target({ text }: DocumentNode): Resource | undefined {
    const found = /^(\{[^{}]+\}$|arn:|https?:|integrations\/)/.test(text ?? "")
      ? this.references(text).at(-1)
      : undefined;
    if (!found || !/^AWS::Lambda::(Alias|Version)$/.test(found.type)) return found;
    return this.references(found.properties.get("FunctionName").text).at(-1);
  }

  /** The same, but not one that only passes on the name of something that is declared elsewhere. */
  ownTarget(node: DocumentNode): Resource | undefined {
    const found = this.target(node);
    return found && !PASSES_ON.test(found.type) ? found : undefined;
  }
}

export interface Declaration {
  kind: BehavioralSummary["kind"];
  name: string;
  transport: string;
  semantics: BoundaryBinding["semantics"];
  metadata: Metadata;
  deployableUnit?: BehavioralSummary["identity"]["deployableUnit"];
  /** By default, the resource's own place. */
  at?: DocumentNode;
}

/** Makes the summary of something that a resource declares. */
export type Declare = (resource: Resource, declaration: Declaration) => BehavioralSummary;

export function declarer(recognition: string): Declare {
  return (resource, { transport, semantics, at = resource.at, ...rest }) =>
    declaredSummary({ ...rest, file: resource.label, range: at.lines, binding: { transport, semantics, recognition } });
}
