import { createRequire } from "node:module";
import type { IntentDoc } from "@suss/intent-ir";
import type * as Yaml from "yaml";

const PROMPTS: Record<IntentDoc["kind"], Record<string, string>> = {
  boundary: {
    purpose: "what this boundary is for, in your words",
    audience: "who observes it: a customer, an operator, another service",
  },
  prd: {
    title: "what this document covers, in your words",
    purpose: "why it matters",
    audience: "who cares about it",
    when: "the situation, in your words",
    expect: "what should happen, in your words",
  },
};
const SECTIONS = new Set(["name", "title", "boundary", "transitions", "always", "scenarios"]);
const ON_ONE_LINE = new Set(["fields", "by", "required", "exportPath"]);

/** A document as YAML, with a prompt beside each blank. */
export function formatIntent(intent: IntentDoc): string {
  // Every command loads this package, and few write YAML.
  const { Document, isCollection, isScalar, visit }: typeof Yaml = createRequire(import.meta.url)("yaml");
  const document = new Document(intent, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { key, value }, ancestors) {
      if (!isScalar(key)) return;
      const name = String(key.value);
      if (ancestors.length === 2 && SECTIONS.has(name)) key.spaceBefore = true;
      if (isCollection(value) && ON_ONE_LINE.has(name) && value.items.every(isScalar)) value.flow = true;
      const prompt = PROMPTS[intent.kind][name];
      if (isScalar(value) && value.value === "" && prompt) value.comment = ` ${prompt}`;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
