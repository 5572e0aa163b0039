// https://rspec.info/documentation/
import { definePack } from "@suss/extractor";
import { groupRows, readSpec } from "./groups.js";
import { matcherRows } from "./matchers.js";

export default definePack({
  name: "rspec",
  language: "ruby",
  entries: [{ files: /_spec\.rb$/, tests: true, run: readSpec }],
  rows: [...groupRows, ...matcherRows],
});
