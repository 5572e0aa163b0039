type Lookup = (name: string) => string;

/**
 * Replaces CloudFormation's functions by plain values. `lookup` gives the text for a `Ref`, or for
 * `Stack.Outputs.Name`. Both branches of an `Fn::If` may be deployed, so maps and lists are joined, and different
 * texts become a hole.
 */
export function resolveIntrinsics(value: unknown, lookup: Lookup): unknown {
  if (Array.isArray(value))
    return value.map((item) => resolveIntrinsics(item, lookup)).filter((item) => item !== undefined);
  if (!isMap(value)) return value;
  const entries = Object.entries(value);
  const [key = "", argument] = entries[0] ?? [];
  if (entries.length === 1 && /^(!|Fn::|Ref$)/.test(key)) return call(key.replace(/^(!|Fn::)/, ""), argument, lookup);
  const resolved = entries.map(([name, field]) => [name, resolveIntrinsics(field, lookup)]);
  return Object.fromEntries(resolved.filter(([, field]) => field !== undefined));
}

function call(name: string, argument: unknown, lookup: Lookup): unknown {
  const [first, second, third] = [argument].flat().map((item) => resolveIntrinsics(item, lookup));
  switch (name) {
    case "Ref":
      return first === "AWS::NoValue" ? undefined : lookup(String(first));
    case "GetAtt":
      return attribute(second === undefined ? String(first) : `${first}.${second}`, lookup);
    case "Sub":
      return String(first).replace(/\$\{([^}]+)\}/g, (_, variable: string) => {
        if (variable.startsWith("!")) return `\${${variable.slice(1)}}`;
        return isMap(second) && Object.hasOwn(second, variable)
          ? String(second[variable])
          : attribute(variable, lookup);
      });
    case "Join":
      return Array.isArray(second) ? second.join(String(first)) : "{}";
    case "If":
      return either(second, third);
    default:
      // What it was computed from stays visible, so that a queue used in it counts as used.
      return `{}${
        JSON.stringify([first, second])
          .match(/\{[\w/]+\}/g)
          ?.join("") ?? ""
      }`;
  }
}

function attribute(path: string, lookup: Lookup): string {
  const [name = "", part] = path.split(".");
  return lookup(part === "Outputs" ? path : name);
}

function either(a: unknown, b: unknown): unknown {
  if (isMap(a) && isMap(b)) return { ...b, ...a };
  if (Array.isArray(a) && Array.isArray(b)) return [...a, ...b];
  if (a === undefined || b === undefined || a === b || typeof a === "object") return a ?? b;
  return `{}${a} or ${b}`;
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
