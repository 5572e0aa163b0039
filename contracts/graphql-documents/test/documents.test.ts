import { expect, test } from "vitest";
import { metadataOf, outline, readContract } from "../../../test/support/read-contract.js";
import reader from "../src/index.js";

test("an operation gets its fragments from other folders, and a gap for one that is nowhere", async () => {
  const { summaries, warnings } = await readContract(reader, {
    "src/pages/me.graphql": "query Me { me { ...Card ...Lost } }",
    "src/shared/card.graphql": "fragment Card on User { id }",
    "src/broken.graphql": "query {",
  });
  expect(outline(summaries)).toEqual(["client query Me"]);
  expect(metadataOf(summaries, "Me").graphql?.document).toContain("fragment Card on User");
  expect(summaries[0]?.gaps).toMatchObject([{ callee: "Lost" }]);
  expect(warnings).toEqual([expect.stringContaining("src/broken.graphql:1")]);
});

test("a file that needs no fragment is read alone", async () => {
  const { summaries } = await readContract(reader, { "a.graphql": "mutation A { a }", "b.graphql": "query B { b }" });
  expect(outline(summaries)).toEqual(["client mutation A"]);
});
