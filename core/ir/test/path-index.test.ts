import { expect, test } from "vitest";
import { PathIndex, pathsMeet } from "../src/index.js";

const SEGMENTS = ["a", "B", ":id", "{x?}", "{x+}", "*", "{name}.json", "(a|b/a)"];
const PATHS = ["/", ...SEGMENTS.flatMap((first) => [`/${first}`, ...SEGMENTS.map((second) => `/${first}/${second}`)])];

test("the index finds exactly the paths that meet", () => {
  const index = new PathIndex<string>();
  for (const path of PATHS) index.add(path, path);
  for (const path of [...PATHS, "/a/b/a", "/c.json"]) {
    expect(index.meeting(path), path).toEqual(PATHS.filter((other) => pathsMeet(other, path)));
  }
});
