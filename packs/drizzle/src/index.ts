import { definePack, type PatternPack } from "@suss/extractor";
import { QUERY_ROWS } from "./queries.js";
import { readSchemaFile, TABLE_ROWS } from "./tables.js";

const pack: PatternPack = definePack({
  name: "drizzle",
  language: "typescript",
  modules: ["drizzle-orm"],
  entries: [{ files: /\.[cm]?[jt]s$/, mentions: /drizzle-orm\/\w+-core|\brelations\(/, run: readSchemaFile }],
  rows: [...TABLE_ROWS, ...QUERY_ROWS],
});

export default pack;
