import { boundaryKey } from "@suss/behavioral-ir";
import { expect, it } from "vitest";
import { type Files, open, project } from "./project.js";

async function exportsOf(language: string, files: Files, module: object = {}): Promise<string[]> {
  const read = [
    { kind: "extract", language, packs: [{ typescript: "fetch", python: "requests", ruby: "faraday" }[language]] },
  ];
  const config = { read, modules: [{ name: "pay", root: "lib/pay", ...module }] };
  const summaries = await (await open(project({ ...files, "suss.json": config }), { cache: false })).extract();
  return summaries.map(
    ({ identity, location }) =>
      `${location.module} ${identity.boundaryBinding && boundaryKey(identity.boundaryBinding)}`,
  );
}

it("keys a TypeScript module's public exports, and places what they reach", async () => {
  const files = {
    "lib/pay/api.ts": 'export { refund } from "./refund"; export { log } from "../log";',
    "lib/pay/refund.ts":
      'import { log } from "../log";\nexport function refund() { log(); }\nexport function hidden() {}',
    "lib/log.ts": "export function log() {}",
  };
  expect(await exportsOf("typescript", files, { public: "lib/pay/api.ts" })).toEqual([
    "undefined null",
    "pay fn:pay::refund",
  ]);
});

it("reads a Python module's __init__.py", async () => {
  const source = "class Card:\n    def __init__(self): pass\n    def charge(self): pass\n\ndef _hidden(): pass\n";
  expect(await exportsOf("python", { "lib/pay/__init__.py": source })).toEqual(["pay fn:pay::Card.charge"]);
});

it("reads the Ruby file beside a module", async () => {
  const files = { "lib/pay.rb": "class Pay\n  def self.open; end\n  def charge; end\nend\n", "lib/pay/card.rb": "" };
  expect(await exportsOf("ruby", files)).toEqual(["pay fn:pay::Pay.open", "pay fn:pay::Pay#charge"]);
});
