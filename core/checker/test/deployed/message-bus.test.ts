import type { Effect, Metadata, TypeShape } from "@suss/behavioral-ir";
import { describe, expect, it } from "vitest";
import { code, declared, effect, found, handler, runtime } from "./build.js";

const on = (channel: string | null) => ({ name: "message-bus", messageBus: "aws_sqs", channel }) as const;
const end = (kind: string, channel: string, messageBus: Metadata["messageBus"] = {}) =>
  declared(`${kind} ${channel}`, on(channel), { kind, metadata: { messageBus } });
const sender = (channel: string | null, body?: TypeShape, routingKey?: string) =>
  code(`send${channel}`, [effect(on(channel), { class: "message-send", body, routingKey })]);
const receiver = (...effects: Effect[]) => code("take", effects, { kind: "consumer", semantics: on("Jobs") });
const record = (properties: Record<string, TypeShape>): TypeShape => ({ type: "record", properties });

const ANY: TypeShape = { type: "unknown" };
const queue = end("library", "Jobs", { physicalName: "{stage}-jobs", fifoQueue: false });
const subscription = end("consumer", "Jobs");
const idle = [runtime("Idle", {}), handler("Idle", [])];

describe("orphans", () => {
  it("reports a send to a channel that nothing declares", () => {
    expect(found(queue, sender("Jobs"), sender("Mail"))).toEqual(["warning messageBusProducerOrphan"]);
    expect(found(queue, sender("https://sqs.example.com/1/prod-jobs"), sender(null), sender("{URL}"))).toEqual([]);
  });

  it("reports a consumer that nothing feeds", () => {
    expect(found(queue, subscription, ...idle)).toEqual(["warning messageBusConsumerOrphan"]);
  });

  it.each([
    ["a redrive", end("client", "Jobs", { wiring: "redrive" })],
    ["a send whose channel was not read", sender(null)],
    [
      "a function whose code was not read",
      runtime("Go", { envVarTargets: { Q: { kind: "ref", logicalId: "Jobs" } } }, { path: "go" }),
    ],
  ])("takes %s as a sender", (_, other) => {
    expect(found(queue, subscription, ...idle, other)).toEqual([]);
  });

  it("follows the sender's variable", () => {
    const fn = runtime("Fn", { envVarTargets: { Q: { kind: "ref", logicalId: "Jobs" } } });
    const sending = handler("Fn", [effect(on("{Q}"), { class: "message-send" })]);
    expect(found(fn, sending, queue, subscription, end("library", "Spare"))).toEqual(["warning messageBusUnused"]);
  });

  it("says nothing of senders when no code was read", () => {
    expect(found(queue, subscription)).toEqual([]);
  });

  it("expects the other side elsewhere for a bus with no rule, and for a rule on the default bus", () => {
    expect(found(...idle, sender("bus#Paid"))).toEqual([]);
    expect(found(...idle, end("consumer", "default#Paid"))).toEqual([]);
  });

  it("does not count a subscription that is switched off", () => {
    expect(found(queue, end("consumer", "Jobs", { enabled: false }), ...idle)).toEqual([
      "info messageBusConsumerDisabled",
    ]);
  });

  it("asks a rule's source and subject to admit the send", () => {
    const rule = end("consumer", "bus#Paid", { eventPattern: { source: ["shop"] } });
    const orphans = ["warning messageBusProducerOrphan", "warning messageBusConsumerOrphan"];
    const judge = (...others: typeof idle) => found(queue, sender("Jobs"), ...others);
    expect(judge(rule, sender("bus#Paid", ANY, "shop"))).toEqual([]);
    expect(judge(rule, sender("bus#Paid"))).toEqual([]);
    expect(judge(rule, sender("bus#Paid", ANY, "bank"))).toEqual(orphans);
    expect(judge(rule, sender("other#Paid", ANY, "shop"))).toEqual(orphans);
    const filtered = end("consumer", "bus#*", { patternResolution: "unresolvable" });
    expect(judge(filtered, sender("bus#Paid"))).toEqual(["info unsupportedSemantics"]);
  });
});

describe("handlers", () => {
  const optional: TypeShape = { type: "union", variants: [ANY, { type: "undefined" }] };
  const reading = receiver(
    effect(on("Jobs"), {
      class: "message-receive",
      body: record({ id: ANY, note: optional, to: record({ city: ANY }) }),
    }),
  );

  it("reports the fields that no sender includes", () => {
    expect(found(reading, sender("Jobs", record({ to: record({}) })))).toEqual([
      "warning boundaryFieldUnknown id",
      "warning boundaryFieldUnknown to.city",
    ]);
    expect(found(reading, sender("Jobs", record({ id: ANY, to: ANY })))).toEqual([]);
    expect(found(reading, sender("Jobs", record({})), sender(null))).toEqual([]);
  });

  it("reports a POST from the handler of a queue that may repeat", () => {
    const calling = (method: string) =>
      receiver(effect({ name: "rest", method, path: "/pay" }, { class: "service-call", method }));
    expect(found(queue, calling("POST"))).toEqual(["warning repeatUnsafeConsumer"]);
    expect(found(queue, calling("PUT"))).toEqual([]);
    expect(found(end("library", "Jobs", { fifoQueue: true }), calling("POST"))).toEqual([]);
  });
});
