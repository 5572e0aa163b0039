import type { Resource, Stack } from "@suss/contract-cloudformation";
import type { DocumentNode } from "@suss/extractor";

export interface Resolver {
  typeName: string;
  fieldName: string;
  owner: Resource;
  at: DocumentNode;
  details: { dataSource?: string; lambda?: string; pipeline?: string[] };
}

export function resolversOf(stack: Stack): Resolver[] {
  return [
    ...stack.ofType("AWS::AppSync::Resolver").flatMap((resource) => plainResolver(resource, stack)),
    ...stack.ofType("AWS::Serverless::GraphQLApi").flatMap((api) => samResolvers(api, stack)),
  ];
}

function plainResolver(owner: Resource, stack: Stack): Resolver[] {
  const { properties, at } = owner;
  const [typeName, fieldName] = [properties.get("TypeName").text, properties.get("FieldName").text];
  if (!typeName || !fieldName) return [];
  const named = properties.get("DataSourceName").text;
  const source =
    stack.references(named)[0] ??
    stack.ofType("AWS::AppSync::DataSource").find((each) => each.properties.get("Name").text === named);
  const steps = properties.get("PipelineConfig", "Functions").items();
  const details = {
    dataSource: source?.id ?? named,
    lambda: source && stack.target(source.properties.get("LambdaConfig", "LambdaFunctionArn"))?.id,
    ...(steps.length > 0 && { pipeline: steps.flatMap((step) => stack.target(step)?.id ?? step.text ?? []) }),
  };
  return [{ typeName, fieldName, owner, at, details }];
}

function samResolvers(owner: Resource, stack: Stack): Resolver[] {
  const { properties } = owner;
  return properties
    .get("Resolvers")
    .entries()
    .flatMap(([typeName, fields]) =>
      fields.entries().map(([name, resolver]) => {
        const pipeline = resolver
          .get("Pipeline")
          .items()
          .flatMap(({ text }) => text ?? []);
        const dataSource = properties.get("Functions", pipeline.at(-1) ?? "", "DataSource").text;
        const lambda = stack.target(properties.get("DataSources", "Lambda", dataSource ?? "", "FunctionArn"))?.id;
        const fieldName = resolver.get("FieldName").text ?? name;
        const at = owner.at.get("Properties", "Resolvers", typeName, name);
        return { typeName, fieldName, owner, at, details: { dataSource, lambda, pipeline } };
      }),
    );
}
