import { expect, it } from "vitest";
import { metadataOf, outline, readContract } from "../../../test/support/read-contract.js";
import reader from "../src/index.js";

it("gives each environment its own variables and bindings", async () => {
  const { summaries } = await readContract(reader, {
    "wrangler.toml": `name = "links"
main = "src/index.ts"
vars = { HOME = "/" }
kv_namespaces = [{ binding = "LINKS" }]
durable_objects.bindings = [{ name = "ROOM", class_name = "Room" }]
migrations = [{ tag = "v1" }]
[env.staging]
kv_namespaces = [{ binding = "LINKS" }]`,
    ".dev.vars.example": "# local\nADMIN = x",
  });
  expect(outline(summaries)).toEqual([
    "library runtime-config:links",
    "library cloudflare-kv:LINKS",
    "library runtime-config:links-staging",
  ]);
  expect(metadataOf(summaries, "links").runtimeContract?.envVars).toEqual([
    "HOME",
    "LINKS",
    "ROOM",
    "ADMIN",
    "NODE_ENV",
  ]);
  expect(metadataOf(summaries, "links-staging")).toMatchObject({
    runtimeContract: { envVars: ["LINKS", "ADMIN", "NODE_ENV"], unlisted: "secrets" },
    codeScope: { entry: "src/index.ts" },
  });
});

it("reads queues from JSON with comments", async () => {
  const config = `{ // queues
    "name": "w",
    "queues": { "producers": [{ "binding": "OUT", "queue": "jobs" }], "consumers": [{ "queue": "jobs", "dead_letter_queue": "dead" }] },
  }`;
  const { summaries } = await readContract(reader, { "w/wrangler.jsonc": config }, { source: "w" });
  expect(outline(summaries).slice(1)).toEqual([
    "library bus:cloudflare-queues jobs",
    "consumer bus:cloudflare-queues jobs",
    "client bus:cloudflare-queues dead",
  ]);
  expect(metadataOf(summaries, "w").runtimeContract?.envVarTargets).toEqual({
    OUT: { kind: "ref", logicalId: "jobs" },
  });
});
