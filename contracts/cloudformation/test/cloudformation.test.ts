import { expect, it } from "vitest";
import { metadataOf, outline, readContract } from "../../../test/support/read-contract.js";
import manifest from "../package.json" with { type: "json" };
import reader from "../src/index.js";

const read = (yaml: string, others = {}) => readContract(reader, { "app/template.yaml": yaml, ...others });

it("merges Globals into a function, and follows its variables to resources", async () => {
  const { summaries } = await read(`Globals:
  Function: { CodeUri: src/, Environment: { Variables: { STAGE: dev, MODE: a } } }
Resources:
  Jobs: { Type: AWS::SQS::Queue }
  Fn:
    Type: AWS::Serverless::Function
    Properties:
      Handler: jobs/run.handler
      Environment:
        Variables:
          MODE: b
          QUEUE: !GetAtt Jobs.Arn
          TABLE: !Sub "\${Stage}-orders"
          DB_PASSWORD: example
          NEVER: !Ref AWS::NoValue`);
  const { runtimeContract, codeScope } = metadataOf(summaries, "Fn");
  expect(codeScope).toEqual({ kind: "codeUri", path: "app/src", entry: "app/src/jobs/run", entryExport: "handler" });
  expect(runtimeContract?.envVarSources).toMatchObject({ STAGE: "globals", MODE: "template", AWS_REGION: "platform" });
  expect(runtimeContract?.envVars).not.toContain("NEVER");
  expect(runtimeContract?.envVarTargets).toEqual({ QUEUE: { kind: "ref", logicalId: "Jobs" } });
  expect(runtimeContract?.envVarValues).toEqual({ STAGE: "dev", TABLE: "{Stage}-orders" });
});

it("reads routes from events and from resources", async () => {
  const { summaries } = await read(`Resources:
  Fn:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        A: { Type: Api, Properties: { Path: /a, Method: get, Auth: { Authorizer: Users } } }
        Rest: { Type: HttpApi }
  Api: { Type: AWS::ApiGateway::RestApi }
  Item: { Type: AWS::ApiGateway::Resource, Properties: { ParentId: !GetAtt Api.RootResourceId, PathPart: "{id}" } }
  Put: { Type: AWS::ApiGateway::Method, Properties: { ResourceId: !Ref Item, HttpMethod: PUT } }
  Route: { Type: AWS::ApiGatewayV2::Route, Properties: { RouteKey: POST /b } }
  Socket: { Type: AWS::ApiGatewayV2::Route, Properties: { RouteKey: $connect } }`);
  const routes = summaries.filter(({ kind }) => kind === "handler");
  expect(routes.map(({ identity, transitions }) => [identity.name, transitions.length])).toEqual([
    ["GET /a", 4],
    ["ANY /{proxy*}", 2],
    ["PUT /{id}", 1],
    ["POST /b", 1],
  ]);
});

it("tells infrastructure that sends from one that only names a channel", async () => {
  const { summaries } = await read(`Resources:
  Dead: { Type: AWS::SQS::Queue }
  Jobs: { Type: AWS::SQS::Queue, Properties: { RedrivePolicy: { deadLetterTargetArn: !GetAtt Dead.Arn } } }
  Role: { Type: AWS::IAM::Role, Properties: { Resource: !GetAtt Jobs.Arn } }
  Alarm: { Type: AWS::CloudWatch::Alarm, Properties: { Dimensions: [{ Value: !GetAtt Jobs.QueueName }] } }
  Fn:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Job: { Type: SQS, Properties: { Queue: !GetAtt Jobs.Arn, Enabled: false } }
        Paid: { Type: EventBridgeRule, Properties: { Pattern: { source: [shop], detail-type: [Paid] } } }`);
  expect(outline(summaries).slice(1)).toEqual([
    "library bus:aws_sqs Dead",
    "library bus:aws_sqs Jobs",
    "consumer bus:aws_sqs Jobs",
    "consumer bus:eventbridge Paid",
    "client bus:aws_sqs Dead",
  ]);
  expect(metadataOf(summaries, "Fn on Jobs").messageBus).toEqual({ enabled: false });
  expect(metadataOf(summaries, "Fn on default#Paid").messageBus?.eventPattern).toEqual({ source: ["shop"] });
});

it("takes another service's role as a sender, and a definition as a contract only where a function answers", async () => {
  const { summaries } = await read(`Resources:
  Jobs: { Type: AWS::SQS::Queue }
  Role:
    Type: AWS::IAM::Role
    Properties: { AssumeRolePolicyDocument: { Service: apigateway.amazonaws.com }, Policies: [{ Resource: !GetAtt Jobs.Arn }] }
  Api:
    Type: AWS::Serverless::Api
    Properties:
      DefinitionBody: { paths: { /a: { post: { responses: { 200: {} }, x-amazon-apigateway-integration: { type: aws } } } } }`);
  expect(outline(summaries)).toEqual(["handler POST /a", "library bus:aws_sqs Jobs", "client bus:aws_sqs Jobs"]);
});

it("takes an integration that spells out a queue's name as a sender", async () => {
  const { summaries } = await read(`Resources:
  Jobs: { Type: AWS::SQS::Queue, Properties: { QueueName: jobs } }
  Send:
    Type: AWS::ApiGatewayV2::Integration
    Properties: { IntegrationUri: !Sub "arn:aws:apigateway:\${AWS::Region}:sqs:path/\${AWS::AccountId}/jobs" }`);
  expect(outline(summaries)).toContain("client bus:aws_sqs Jobs");
});

it("reads a table and each index", async () => {
  const { summaries } = await read(`Resources:
  Orders:
    Type: AWS::DynamoDB::Table
    Properties:
      KeySchema: [{ AttributeName: id }]
      GlobalSecondaryIndexes:
        - { IndexName: owner, KeySchema: [{ AttributeName: user }], Projection: { ProjectionType: KEYS_ONLY } }`);
  expect(metadataOf(summaries, "Orders").storageContract).toMatchObject({
    fieldSet: "partial",
    identifies: { fields: ["id"] },
  });
  expect(metadataOf(summaries, "Orders#owner").storageContract).toMatchObject({
    fieldSet: "exhaustive",
    fields: [{ name: "user" }, { name: "id" }],
  });
});

it("passes parameters to a nested stack, and stops at a cycle", async () => {
  const { summaries, warnings } = await read(
    `Resources:
  Jobs: { Type: AWS::SQS::Queue }
  Child: { Type: AWS::Serverless::Application, Properties: { Location: child/stack.json, Parameters: { Url: !Ref Jobs } } }`,
    {
      "app/child/stack.json": JSON.stringify({
        Resources: {
          Fn: { Type: "AWS::Lambda::Function", Properties: { Environment: { Variables: { Q: { Ref: "Url" } } } } },
          Again: { Type: "AWS::CloudFormation::Stack", Properties: { TemplateURL: "../template.yaml" } },
        },
      }),
    },
  );
  expect(metadataOf(summaries, "Child/Fn")).toMatchObject({
    runtimeContract: { envVarTargets: { Q: { logicalId: "Jobs" } } },
    codeScope: { kind: "unknown" },
  });
  expect(warnings).toEqual(["app/child/stack.json:1: skipped the stack Child/Again: it contains itself"]);
});

it("takes the last of a repeated key, as CloudFormation does", async () => {
  const { summaries } = await read("Resources:\n  A: { Type: AWS::SQS::Queue }\n  A: { Type: AWS::SNS::Topic }");
  expect(outline(summaries)).toEqual(["library bus:aws.sns A"]);
});

it("refuses a file that is no template", async () => {
  await expect(read("name: x")).rejects.toThrow("app/template.yaml: is not a CloudFormation template");
});

it.each([
  ['{ \n  "Resources": { "A": { "Type": "AWS::SQS::Queue" } } }', true],
  ["Resources:\n  A:\n    Type: AWS::SQS::Queue", true],
  // CodeDeploy's AppSpec lists its resources.
  ['{ \n  "Resources": [{ "TargetService": { "Type": "AWS::ECS::Service" } }] }', false],
  ["Resources:\n  - TargetService:\n      Type: AWS::ECS::Service", false],
])("is switched on by %j: %s", (text, expected) => {
  expect(manifest.sussPlugin.contents.some((pattern) => new RegExp(pattern, "m").test(text))).toBe(expected);
});
