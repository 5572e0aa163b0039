// Writes the config's JSON Schema, for editors.
import fs from "node:fs";
import { z } from "zod";
import { ConfigSchema } from "./dist/config/schema.js";

const schema = { title: "suss config", ...z.toJSONSchema(ConfigSchema, { io: "input", target: "draft-7" }) };
fs.writeFileSync(new URL("dist/suss.schema.json", import.meta.url), JSON.stringify(schema, null, 2));
