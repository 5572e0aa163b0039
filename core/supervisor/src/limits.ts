const DEFAULTS = { START: 85_000, EDIT: 5000, STOP: 45_000, COMPARE: 60_000, IDLE: 30 * 60_000 };

/** Three of these in a row still fit a timer. */
const LONGEST = 2 ** 29;

/** A time limit in milliseconds. A value that is not a number of them is ignored, since a hook must not fail. */
export function limit(name: keyof typeof DEFAULTS): number {
  const given = process.env[`SUSS_SUPERVISOR_${name}_MS`]?.trim() ?? "";
  return /^\d+$/.test(given) ? Math.min(Number(given), LONGEST) : DEFAULTS[name];
}
