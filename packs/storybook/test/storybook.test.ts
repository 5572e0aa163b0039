import { checkAll } from "@suss/checker";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

async function check(props: string, story: string): Promise<string[]> {
  const files = {
    "Note.tsx": `export function Note(${props}) { if (urgent) return <b>{text}</b>; return <p>{text}</p>; }`,
    "Note.stories.tsx": `import { Note } from "./Note";
      export default { component: Note, args: { text: "Saved" } };
      export const One = ${story};`,
  };
  const { findings } = checkAll(await readFixture({ packs: [pack], files }));
  return findings.map(({ kind, consumer, provider }) => `${kind} ${consumer.field ?? provider.field}`);
}

test.each([
  ["{ text, urgent }", "{ args: { urgent: true } }", []],
  ["{ text, urgent }", "{ args: { urgent: true, size: 1 } }", ["boundaryFieldUnknown size"]],
  ["{ text, urgent }", "{}", ["scenarioCoverageGap urgent"]],
  ["{ text, urgent, ...rest }", "{ args: { urgent: true, size: 1 } }", []],
  ["{ text, urgent }", "{ args: { size: 1 }, render: (args) => <Note urgent /> }", []],
  ["{ text, urgent }", "{ args: { ...more } }", []],
])("a component that takes %s, with the story %s, gives %j", async (props, story, expected) => {
  expect(await check(props, story)).toEqual(expected);
});
