import fs from "node:fs";
import { z } from "zod";
import { ChangeListSchema, IntentDocSchema } from "./dist/index.js";

write("intent.schema.json", "Boundary intent or PRD", IntentDocSchema);
write("change-list.schema.json", "Change list", ChangeListSchema);

function write(file, title, schema) {
  const json = { title, ...z.toJSONSchema(schema, { io: "input", target: "draft-7" }) };
  fs.writeFileSync(new URL(`dist/${file}`, import.meta.url), JSON.stringify(json, null, 2));
}
