import { expect, it } from "vitest";
import { metadataOf, outline, readContract } from "../../../test/support/read-contract.js";
import reader from "../src/index.js";

it("resolves locals, archives, local modules and dynamic blocks", async () => {
  const { summaries, warnings } = await readContract(reader, {
    "infra/main.tf": `locals {
  prefix = "shop-\${var.stage}"
  loop   = local.loop
}
module "jobs" {
  source = "./queue"
  name   = "\${local.prefix}-jobs"
}
module "vpc" { source = "terraform-aws-modules/vpc/aws" }
data "archive_file" "zip" { source_dir = "\${path.module}/../src" }
resource "aws_lambda_function" "take" {
  filename = data.archive_file.zip.output_path
  handler  = "index.handler"
  environment {
    variables = merge({ QUEUE = module.jobs.url, "OTHER" = local.loop }, var.extra)
  }
}`,
    "infra/table.tf": `resource "aws_dynamodb_table" "orders" {
  hash_key = "id"
  dynamic "global_secondary_index" {
    for_each = { owner = "user" }
    content {
      name     = global_secondary_index.key
      hash_key = global_secondary_index.value
    }
  }
}`,
    "infra/queue/main.tf": `resource "aws_sqs_queue" "this" { name = var.name }
output "url" { value = aws_sqs_queue.this[0].url }`,
  });
  expect(outline(summaries)).toEqual([
    "library runtime-config:take",
    "library bus:aws_sqs module.jobs.this",
    "library aws.dynamodb:orders",
    "library aws.dynamodb:orders#owner",
  ]);
  expect(metadataOf(summaries, "take")).toMatchObject({
    codeScope: { entry: "src/index" },
    runtimeContract: { envVarTargets: { QUEUE: { logicalId: "module.jobs.this" } }, unlisted: "any" },
  });
  expect(metadataOf(summaries, "module.jobs.this").messageBus?.physicalName).toBe("shop-{var.stage}-jobs");
  expect(metadataOf(summaries, "orders#owner").storageContract?.identifies?.fields).toEqual(["user"]);
  expect(warnings).toEqual(["infra/main.tf:9: skipped the module vpc: its source is not a local folder"]);
});

it("reads Google's stores, runtimes and metrics", async () => {
  const files = {
    "main.tf": `resource "google_bigquery_table" "events" {
  table_id = "events"
  schema   = <<-JSON
    [{ "name": "at", "type": "TIMESTAMP" }]
  JSON
}
resource "google_cloud_run_v2_service" "api" {
  template {
    containers {
      env { name = "MODE" }
    }
  }
}
resource "google_logging_metric" "wait" {
  name = "queue-wait"
  metric_descriptor { value_type = "DISTRIBUTION" }
}
resource "google_monitoring_alert_policy" "slow" {
  conditions {
    condition_threshold {
      filter = "metric.type=\\"logging.googleapis.com/user/\${google_logging_metric.wait.name}\\""
      aggregations { per_series_aligner = "ALIGN_DELTA" }
    }
  }
}`,
  };
  const { summaries } = await readContract(reader, files, { options: { codeScope: { api: "server/" } } });
  expect(outline(summaries)).toEqual([
    "library gcp.bigquery:events",
    "library runtime-config:api",
    "library metric:cloud-monitoring logging.googleapis.com/user/queue-wait",
    "consumer metric:cloud-monitoring logging.googleapis.com/user/queue-wait",
  ]);
  expect(summaries.map(({ metadata }) => metadata)).toMatchObject([
    { storageContract: { fields: [{ name: "at" }] } },
    { runtimeContract: { envVars: expect.arrayContaining(["MODE"]) }, codeScope: { path: "server" } },
    { metricContract: { values: "histogram" } },
    { metricReading: { comparesTo: "number" } },
  ]);
});

it("names the line of a syntax error", async () => {
  await expect(readContract(reader, { "main.tf": 'locals {}\nresource "a" "b" {' })).rejects.toThrow(
    "main.tf:2: is not valid HCL",
  );
});
