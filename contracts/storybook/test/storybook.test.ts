import { readContractFixture } from "@suss/testing";
import { expect, test } from "vitest";
import reader from "../src/index.js";

const files = {
  "src/Note.stories.tsx": `import { Note } from "@/ui";
    export default { component: Note, args: { text: "Saved" } };
    export const Plain = {};
    export const Urgent = { args: { urgent: true } };`,
  "src/ui/index.ts": `export { Note } from "./Note";`,
  "src/ui/Note.tsx": "export const Note = ({ text }) => <p>{text}</p>;",
  "tsconfig.json": `{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }`,
};

test.each(["src/Note.stories.tsx", "src"])("%s gives each story, with the component's own file", async (source) => {
  const component = { file: "src/ui/Note.tsx", name: "Note" };
  expect(await readContractFixture({ reader, files, source })).toMatchObject([
    { identity: { name: "Note.Plain" }, inputs: [{ name: "text" }], metadata: { story: { component } } },
    {
      identity: { name: "Note.Urgent" },
      inputs: [{ name: "text" }, { name: "urgent" }],
      confidence: { level: "medium" },
    },
  ]);
});

test("stories of a component that is not found are skipped with a warning", async () => {
  const warnings: string[] = [];
  const alone = { "a.stories.tsx": files["src/Note.stories.tsx"] };
  expect(await readContractFixture({ reader, files: alone, warn: (text) => warnings.push(text) })).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining("a.stories.tsx was skipped")]);
});

test.each([
  ["a.tsx", "export const a = 1;", /is no \.stories file/],
  ["a.stories.tsx", "export default { component: ;", /a\.stories\.tsx/],
])("%s holding %s is refused", async (file, text, message) => {
  await expect(readContractFixture({ reader, files: { [file]: text } })).rejects.toThrow(message);
});
