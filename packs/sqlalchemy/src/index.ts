// https://docs.sqlalchemy.org/en/20/orm/queryguide/
import { definePack, recordPossibleAccess } from "@suss/extractor";
import { coreTableRows } from "./core-tables.js";
import { modelRows } from "./models.js";
import { sessionRows } from "./sessions.js";
import { statementRows } from "./statements.js";
import { declareTables, MIGRATION } from "./tables.js";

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
  sites: {
    pattern:
      /(?:\b(?:db|database|\w*[sS]ession|conn\w*)\s*\.(?:execute|exec|scalars?|query)\(|\b[A-Z]\w*\.(?:query\.|filter(?:_by)?\())/,
    except: MIGRATION,
    unread: (_match, context) => recordPossibleAccess(context, null, null),
  },
  rows: [...statementRows, ...sessionRows, ...modelRows, ...coreTableRows],
});
