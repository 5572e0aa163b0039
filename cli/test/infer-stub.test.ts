import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { project, suss } from "./suss.js";

it("drafts a statement for each use of a package, and never overwrites", async () => {
  const root = project({
    "package.json": {},
    "a.ts":
      'import { publish as send } from "@acme/bus";\nimport { other } from "@acme/business";\nfunction f(publish) { send(1); send(2); other(); publish(); }',
    "b.py": "from acme_jobs import Job\nclass Mail(Job):\n    pass\n",
    "c.rb": "class Mail < AcmeJobs::Base\nend\nclass Other < Local::Base\nend\n",
  });
  expect(await suss(root, "infer", "stub", "@acme/bus")).toMatchObject({ code: 0 });
  const draft = readFileSync(path.join(root, "suss/stubs/acme-bus.yaml"), "utf8");
  expect(draft.match(/export: .*/g)).toEqual(["export: publish"]);
  expect(await suss(root, "infer", "stub", "@acme/bus")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already exists"),
  });

  const { stdout } = await suss(root, "infer", "stub", "acme_jobs", "-o", "-");
  expect(stdout.match(/class: .*/g)).toEqual(["class: AcmeJobs::Base", "class: Job"]);
  expect(await suss(root, "infer", "stub", "absent")).toMatchObject({ code: 1 });
});
