/** Stands in the text for a part that is decided at run time. It parses as a table, a column or a value. */
export const HOLE = "suss_hole";

/** Strings and comments come first, so that nothing inside them is rewritten. */
const TOKENS =
  /'(?:[^']|'')*'|--.*|\/\*[\s\S]*?\*\/|"[^"]*"|`[^`]*`|\?\?|\?\d*|%\(\w+\)s|%s\b|::|(?<![\w\])]):[a-z_]\w*|[@$][a-z_]\w*(?![\w$])/gi;

/** Holes that stand for no single name: the direction of a sort, and a list of assignments. */
const SORT_ORDER = new RegExp(`(\\border\\s+by\\s+[\\w."]+)\\s+${HOLE}\\b`, "gi");
const ASSIGNMENTS = new RegExp(`\\bset\\s+${HOLE}(?=\\s*(?:,|where\\b|returning\\b|$))`, "gi");

/** Respells the quotes and placeholders of other engines and drivers, so that PostgreSQL's parser takes them. */
export function toPostgres(text: string, system: string | null): string {
  const numbered = /\$\d/.test(text);
  const whole = text.replace(SORT_ORDER, "$1").replace(ASSIGNMENTS, (hole) => `${hole} = NULL`);
  return whole.replace(TOKENS, (token) => {
    if (token.startsWith("`")) return `"${token.slice(1, -1)}"`;
    if (token.startsWith('"')) return system === "mysql" ? "''" : token;
    // The MySQL drivers put a name in place of `??`.
    if (token === "??" && system === "mysql") return HOLE;
    // Beside `$1`, a question mark is a JSON operator.
    if (token.startsWith("?") && numbered) return token;
    return /^(?:[?%@$]|:\w)/.test(token) ? "$1" : token;
  });
}
