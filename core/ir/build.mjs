import fs from "node:fs";
import { z } from "zod";
import { SummarySchema } from "./dist/index.js";

const schema = { title: "Behavioural summaries", ...z.toJSONSchema(z.array(SummarySchema), { io: "input" }) };
fs.writeFileSync(new URL("dist/behavioral-summary.schema.json", import.meta.url), JSON.stringify(schema, null, 2));
