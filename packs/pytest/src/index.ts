// https://docs.pytest.org/en/stable/reference/reference.html
import { definePack } from "@suss/extractor";
import { clientRows } from "./clients.js";
import { collect } from "./collect.js";
import { fixtureRows } from "./fixtures.js";
import { markRows } from "./marks.js";
import { mockRows } from "./mocks.js";

export default definePack({
  name: "pytest",
  language: "python",
  entries: [{ files: /(^|\/)(test_[^/]*|[^/]*_test)\.py$/, tests: true, run: collect }],
  rows: [...markRows, ...fixtureRows, ...mockRows, ...clientRows],
});
