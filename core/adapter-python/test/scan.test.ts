import { expect, test } from "vitest";
import { adapterFor } from "./project.js";

const adapter = await adapterFor();

test("imports are found in every spelling", () => {
  const text =
    "import a.b as c, d\r\nfrom . import (\n  e,  # note, here\n  f as g,\n)\nif x: from ..h import \\\n i\n";
  expect([...adapter.scanImports(text, "m.py")].sort()).toEqual([".", "..h", "..h.i", ".e", ".f", "a.b", "d"]);
});

test("writes leave out comparisons and keyword arguments", () => {
  const text = `
class Counter:
    def __init__(
        self,
    ):
        self.step = 1

        self.total = 0

    def add(self, job):
        global calls
        self.total += self.step
        job.state = run(size=job.size == 1)
        JOBS[job.id]["owner"] = self
        self.seen.append(job)
        del QUEUE[0]
`;
  expect(adapter.scanWrites(text)).toEqual({
    own: ["calls", "step", "total", "total"],
    fields: ["state", "job.state", "owner"],
    contents: ["JOBS", "seen", "QUEUE"],
  });
});

test.each([
  ["tests/helpers.py", true],
  ["app/test_items.py", true],
  ["app/conftest.py", true],
  ["app/contest.py", false],
  ["app/latests/views.py", false],
])("%s is a test: %s", (file, expected) => {
  expect(adapter.isTest(file)).toBe(expected);
});
