import { checkAll } from "@suss/checker";
import react from "@suss/pack-react";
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

test("a wrapped component pairs with its story once, with the react pack on as well", async () => {
  const files = {
    "Tag.tsx": `import { memo } from "react"; export const Tag = memo(({ text }) => <b>{text}</b>);`,
    "Tag.stories.tsx": `import { Tag } from "./Tag";
      export default { component: Tag };
      export const Big = { args: { size: 2 } };`,
  };
  const summaries = await readFixture({ packs: [react, pack], files });
  expect(summaries.map(({ identity }) => identity.name)).toEqual(["Tag.Big", "Tag"]);
  expect(checkAll(summaries).findings.map(({ kind }) => kind)).toEqual(["boundaryFieldUnknown"]);
});

test.each([
  ["({ icon }) => <p>{icon && <i />}</p>", ["icon"]],
  ["(props) => <p>{props.icon ? <i /> : null}</p>", ["icon"]],
  ["({ icon }) => <p title={icon}>{theme.icon && <i />}</p>", []],
])("a condition inside the markup of %s leaves %j with no story", async (component, expected) => {
  const files = {
    "Tag.tsx": `export const Tag = ${component};`,
    "Tag.stories.tsx": `import { Tag } from "./Tag"; export default { component: Tag }; export const Plain = {};`,
  };
  const { findings } = checkAll(await readFixture({ packs: [pack], files }));
  expect(findings.map(({ provider }) => provider.field)).toEqual(expected);
});

test.each(["excludeStories: /Data$/", 'includeStories: ["Big"]'])("%s leaves the other exports out", async (option) => {
  const files = {
    "Tag.tsx": "export const Tag = ({ text }) => <b>{text}</b>;",
    "Tag.stories.tsx": `import { Tag } from "./Tag"; export default { component: Tag, ${option} };
      export const tagData = { text: "a" }; export const Big = { args: tagData };`,
  };
  const summaries = await readFixture({ packs: [pack], files });
  expect(summaries.map(({ identity }) => identity.name)).toEqual(["Tag.Big", "Tag"]);
});
