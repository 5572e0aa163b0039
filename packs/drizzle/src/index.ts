import { definePack, type PatternPack, recordPossibleAccess } from "@suss/extractor";
import { QUERY_ROWS } from "./queries.js";
import { readSchemaFile, TABLE_ROWS } from "./tables.js";

const pack: PatternPack = definePack({
  name: "drizzle",
  language: "typescript",
  sites: {
    pattern:
      /\.(?:select(?:Distinct)?\((?=\)\s*\.from|\{)|(?:insert|update)\([\w.]+\)\s*\.(?:values|set)\(|query\.\w+\s*\.find(?:Many|First)\()/,
    unread: (_, context) => recordPossibleAccess(context, null, null),
  },
  entries: [{ files: /\.[cm]?[jt]s$/, mentions: /drizzle-orm\/\w+-core|\brelations\(/, run: readSchemaFile }],
  rows: [...TABLE_ROWS, ...QUERY_ROWS],
});

export default pack;
