import type { Row } from "@suss/extractor";
import { sqlAccesses } from "@suss/sql";
import { BASE } from "./model.js";
import { bindingOf, systemOf } from "./store.js";

const CONNECTION = `${BASE}.{connection,lease_connection}`;
const STATEMENTS =
  "{execute,exec_query,exec_insert,exec_update,exec_delete,select_all,select_one,select_rows,select_value,select_values}";

/** A statement that is written out in full. */
export const sqlRows: Row[] = [
  {
    type: "call",
    on: `{${BASE}.{find_by_sql,count_by_sql},${CONNECTION}.${STATEMENTS}}`,
    run({ args }, context) {
      const text = context.string(context.possibleItems(args[0])[0]);
      const accesses = text && context.inUnit ? sqlAccesses(text, systemOf(context) ?? "postgresql") : [];
      for (const { container, interaction } of accesses) context.effect(bindingOf(container, context), interaction);
      return context.unknown();
    },
  },
];
