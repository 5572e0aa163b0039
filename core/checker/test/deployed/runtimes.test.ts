import { describe, expect, it } from "vitest";
import { checkAll } from "../../src/index.js";
import { code, declared, effect, found, handler, runtime } from "./build.js";

const reads = (name: string | null, defaulted = false) =>
  effect({ name: "runtime-config" }, { class: "config-read", name, defaulted }, "src/shared.ts");

describe("variables", () => {
  it("reports a read once, with every runtime that lacks it", () => {
    const all = ["A", "B", "C"].flatMap((name) => [
      runtime(name, { envVars: name === "C" ? ["X"] : [] }),
      handler(name, [reads("X")]),
    ]);
    expect(checkAll(all).findings).toMatchObject([
      { kind: "boundaryFieldUnknown", description: expect.stringContaining("A, B do not") },
    ]);
  });

  it("accepts a default, and a secret where secrets are not listed", () => {
    const fn = runtime("A", { unlisted: "secrets" });
    expect(found(fn, handler("A", [reads("X", true), reads("API_TOKEN"), reads("HOST")]))).toEqual([
      "error boundaryFieldUnknown HOST",
    ]);
  });

  it("accepts any read in code that sets variables itself", () => {
    expect(
      found(runtime("A", {}), handler("A", [reads("X")], [], { metadata: { codeScope: { setsVariables: true } } })),
    ).toEqual([]);
  });

  it("judges the top level of a loaded file, and only lists a function that is not reached", () => {
    const shared = (kind: string) => [
      runtime("A", {}),
      handler("A", []),
      code("f", [reads("X")], { kind, file: "src/shared.ts" }),
    ];
    expect(found(...shared("module-init"))).toEqual(["error boundaryFieldUnknown X"]);
    expect(checkAll(shared("library"))).toMatchObject({
      findings: [],
      unchecked: { runtimeConfig: [{ runtime: "A", variable: "X", reason: "notReached" }] },
    });
  });

  it("reports a variable that no loaded file names", () => {
    const fn = runtime("A", { envVars: ["X", "TZ"], envVarSources: { TZ: "platform" } });
    expect(found(fn, handler("A", []))).toEqual(["warning boundaryFieldUnused X"]);
    expect(found(fn, handler("A", [], ["X"]))).toEqual([]);
    expect(found(fn, handler("A", [reads(null)]))).toEqual([]);
    expect(found(fn)).toEqual([]);
  });

  it("reports a global variable once, and only when no function reads it", () => {
    const fns = ["A", "B"].map((name) => runtime(name, { envVars: ["X"], envVarSources: { X: "globals" } }));
    expect(found(...fns, handler("A", []), handler("B", []))).toEqual(["warning boundaryFieldUnused X"]);
    expect(found(...fns, handler("A", []), handler("B", [reads("X")]))).toEqual([]);
  });

  it("places code by its folder, unless there is none or it is shared", () => {
    const unit = code("f", [reads("X")]);
    expect(found(runtime("A", {}), runtime("B", {}, { path: "sr" }), unit)).toEqual(["error boundaryFieldUnknown X"]);
    expect(found(runtime("A", {}, { kind: "unknown" }), unit)).toEqual(["info runtimeScopeUnknown"]);
    expect(found(runtime("A", {}), runtime("B", {}), unit)).toEqual([
      "info runtimeScopeUnknown",
      "info runtimeScopeUnknown",
    ]);
  });
});

it.each([
  ["Mailer", []],
  ["shop-prod-mailer:live", []],
  ["arn:aws:lambda:eu-west-1:1:function:shop-dev-mailer:3", []],
  ["{TARGET}", []],
  ["Maler", ["warning unitInvocationTargetUnknown"]],
])("judges an invoke of %s", (instanceName, expected) => {
  const invoke = effect(
    { name: "unit-invocation", deploymentTarget: "lambda", instanceName },
    { class: "unit-invoke" },
  );
  expect(found(runtime("Mailer", { physicalName: "shop-{stage}-mailer" }), code("f", [invoke]))).toEqual(expected);
});

it("reports a histogram that an alert does not reduce to a number", () => {
  const semantics = { name: "metric", metricSystem: "cloud-monitoring", metricType: "latency" } as const;
  const metric = declared("latency", semantics, { metadata: { metricContract: { values: "histogram" } } });
  const alert = (reducesTo?: "number") =>
    declared("slow", semantics, { kind: "consumer", metadata: { metricReading: { comparesTo: "number", reducesTo } } });
  expect(found(metric, alert())).toEqual(["error boundaryShapeMismatch"]);
  expect(found(metric, alert("number"))).toEqual([]);
  expect(found(alert())).toEqual([]);
});
