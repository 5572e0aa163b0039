// https://docs.sqlalchemy.org/en/20/orm/queryguide/
import { definePack } from "@suss/extractor";
import { modelRows } from "./models.js";
import { sessionRows } from "./sessions.js";
import { statementRows } from "./statements.js";
import { declareTables } from "./tables.js";

export default definePack({
  name: "sqlalchemy",
  language: "python",
  entries: [
    {
      files: /^(?!(.*\/)?(alembic|_?migrations)\/).*\.py$/,
      mentions: /__tablename__|\btable\s*=\s*True|\b(mapped_column|Column)\(/,
      run: declareTables,
    },
  ],
  rows: [...statementRows, ...sessionRows, ...modelRows],
});
