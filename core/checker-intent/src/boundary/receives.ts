import type { BehavioralSummary } from "@suss/behavioral-ir";
import type { InputField, IntentBoundary } from "@suss/intent-ir";
import { type InputPath, mapsRequestParts, overlap, REQUEST_PARTS, readsOf } from "../code/inputs.js";
import type { Comparison } from "./comparison.js";

interface Field {
  path: InputPath;
  required: boolean;
  /** Its keys under `receives`. */
  at: string[];
  children: Field[];
}

/** Compares the `receives` block with the paths that the unit reads. */
export function checkReceives({ intent, key, unit, report }: Comparison): void {
  const { boundary } = intent;
  const reads = boundary.receives && comparableReads(boundary, unit);
  if (!reads) return;
  const fields = declaredFields(boundary);

  const unread = (field: Field): Field[] =>
    reads.flat().some((path) => overlap(path, field.path)) ? field.children.flatMap(unread) : [field];
  // What an unfollowed call reads of a route's request is not recorded.
  const isPartial = unit.gaps.some(
    ({ type }) => type === "unreadOutcome" || (type === "unfollowedCall" && boundary.semantics === "rest"),
  );
  for (const { path, required, at } of isPartial ? [] : fields.flatMap(unread)) {
    report.finding(
      "unreadInputField",
      `Intent "${intent.name}" says ${key} receives ${path.join(".")}${required ? " and needs it" : ""}; ${unit.identity.name} never reads it.`,
      { at: ["boundary", "receives", ...at], severity: required ? "warning" : "info" },
    );
  }

  const isRoute = boundary.semantics === "rest";
  const described = [...fields.map(({ path }) => path), ...(isRoute && boundary.receives?.body ? [["body"]] : [])];
  const undeclared = reads
    .filter((spellings) => !spellings.some((path) => described.some((field) => overlap(path, field))))
    .flatMap(([path = []]) =>
      !isRoute || (REQUEST_PARTS.includes(path[0] ?? "") && path.length > 1) ? path.join(".") : [],
    );
  for (const path of new Set(undeclared)) {
    const message = `${unit.identity.name} reads ${path}; intent "${intent.name}" does not say that ${key} receives it.`;
    report.finding("undeclaredInputRead", message, { at: ["boundary", "receives"] });
  }
}

/** The unit's reads, unless they may be incomplete or the boundary has no input to compare. */
function comparableReads({ semantics }: IntentBoundary, unit: BehavioralSummary): InputPath[][] | undefined {
  if (semantics === "storage" || semantics === "unit-invocation") return undefined;
  if (semantics === "rest" && !mapsRequestParts(unit)) return undefined;
  if (unit.inputs.some((input) => input.type === "parameter" && input.name.startsWith("..."))) return undefined;
  const reads = (semantics === "message-bus" && messageReads(unit)) || readsOf(unit);
  return reads.length === 0 || reads.flat().some((path) => path.length === 0) ? undefined : reads;
}

/** What a consumer takes from the body of a message that arrives in an envelope. */
function messageReads({ transitions }: BehavioralSummary): InputPath[][] | undefined {
  const bodies = transitions
    .flatMap(({ effects }) => effects)
    .flatMap((effect) =>
      effect.type === "interaction" && effect.interaction.class === "message-receive"
        ? [Object(effect.interaction.body)]
        : [],
    );
  if (bodies.length === 0) return undefined;
  return bodies.flatMap((body) => (body.properties ? Object.keys(body.properties).map((name) => [[name]]) : [[[]]]));
}

function declaredFields(boundary: IntentBoundary): Field[] {
  if (boundary.semantics !== "rest") return fieldsIn({ properties: boundary.receives }, [], []);
  const { body, ...sections } = boundary.receives ?? {};
  return [
    ...Object.entries(sections).flatMap(([part, properties]) => fieldsIn({ properties }, [part], [part])),
    ...fieldsIn(body ?? {}, ["body"], ["body", "properties"]),
  ];
}

function fieldsIn({ properties = {}, required }: InputField, parent: InputPath, keys: string[]): Field[] {
  return Object.entries(properties).map(([name, field]) => {
    const path = [...parent, ...(parent[0] === "headers" ? [name] : name.split("."))];
    return {
      path,
      required: field?.required === true || (Array.isArray(required) && required.includes(name)),
      at: [...keys, name],
      children: fieldsIn(field ?? {}, path, [...keys, name, "properties"]),
    };
  });
}
