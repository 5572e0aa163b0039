import type { BehavioralSummary } from "@suss/behavioral-ir";
import { expect, test } from "vitest";
import { compareRuns } from "../../src/index.js";
import { record, text } from "../rest/build.js";
import { code, declared, effect } from "./build.js";

function impacts(was: BehavioralSummary[], now: BehavioralSummary[], ...users: BehavioralSummary[]): string[] {
  const run = (summaries: BehavioralSummary[]) => ({ summaries: [...summaries, ...users], findings: [] });
  return compareRuns(run(was), run(now)).changes.map(({ impact, description }) => `${impact}: ${description}`);
}

const orders = {
  name: "storage",
  storageSystem: "postgresql",
  scope: "default",
  container: "orders",
  accessPath: null,
} as const;
const table = (...columns: string[]): BehavioralSummary[] => [
  declared("orders", orders, {
    metadata: { storageContract: { fieldSet: "exhaustive", fields: columns.map((name) => ({ name })) } },
  }),
];
const reading = (field: string): BehavioralSummary =>
  code("load", [effect(orders, { class: "storage-access", kind: "read", fields: [field] })]);

test.each([
  ["total", "breaking"],
  ["*", "risky"],
  ["id", "safe"],
])("a dropped column, to code that reads %s, is %s", (field, impact) => {
  expect(impacts(table("id", "total"), table("id"), reading(field))).toEqual([
    `${impact}: The column "total" is removed`,
  ]);
});

test("a dropped table breaks the code that uses it", () => {
  expect(impacts(table("id"), [], reading("id"))).toEqual(["breaking: The table is removed"]);
});

test.each([
  ["sku", "breaking"],
  ["id", "safe"],
])("a dropped message field, to a handler that reads %s, is %s", (field, impact) => {
  const jobs = { name: "message-bus", messageBus: "aws_sqs", channel: "jobs" } as const;
  const sending = (body: unknown): BehavioralSummary[] => [
    code("send", [effect(jobs, { class: "message-send", body })]),
  ];
  const receive = effect(jobs, { class: "message-receive", body: record({ [field]: text }) });
  const handler = code("take", [receive], { kind: "consumer", semantics: jobs });
  expect(impacts(sending(record({ id: text, sku: text })), sending(record({ id: text })), handler)).toEqual([
    `${impact}: The message field "sku" is removed`,
  ]);
});
