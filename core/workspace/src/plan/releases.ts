// A project may keep its contract as it was at each release, or before a change. Only the newest describes the code.
import { groupBy } from "../collections.js";

/** `v1` and `v2.0` may be served side by side, so a release has three numbers. */
const RELEASE = /[-_.]?(?:v?(\d+)\.(\d+)\.(\d+)(-(?:alpha|beta|rc|dev|pre|next)(?:\.?\d+)*|[a-z]\d*\b)?|\blatest\b)/;
const BACKUP = /[-_. ](?:old|bak|backup|copy|orig|original|previous)\d*(?=\.\w+$)/i;

export function withoutEarlierReleases(contracts: readonly string[]): string[] {
  const series = groupBy(contracts, (file) => file.replace(BACKUP, "").replace(RELEASE, "").replace("//", "/"));
  const newest = [...series.values()].map((files) => files.reduce((a, b) => (isNewer(b, a) ? b : a)));
  return contracts.filter((file) => newest.includes(file));
}

function isNewer(file: string, than: string): boolean {
  const [own, other] = [rankOf(file), rankOf(than)];
  const at = own.findIndex((part, index) => part !== other[index]);
  return at >= 0 && Number(own[at]) > Number(other[at]);
}

/** A file with no number is the current one. */
function rankOf(file: string): number[] {
  if (BACKUP.test(file)) return [-1];
  const [, major, minor, patch, preview] = RELEASE.exec(file) ?? [];
  return major ? [Number(major), Number(minor), Number(patch), preview ? 0 : 1] : [Number.POSITIVE_INFINITY];
}
