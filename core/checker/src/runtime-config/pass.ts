import { type BehavioralSummary, boundaryLabel, readMetadata, summaryRef } from "@suss/behavioral-ir";
import { groupBy, uniqueBy } from "../collections.js";
import { own, type Runtime, Runtimes } from "../deployed/runtimes.js";
import { byPlace, type Site, sideAt, sitesOf } from "../deployed/sites.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { type Pass, type PassResult, type UncheckedRead, unitOf } from "../pass.js";

/** Names that a Worker is commonly given outside its configuration: secrets, and what Vite builds in. */
const SECRET = /^VITE_|SECRET|TOKEN|KEY|PASS|CREDENTIAL|PRIVATE|DSN|SALT|WEBHOOK|CLIENT_ID|DATABASE_URL/i;

export const runtimeConfigPass: Pass = {
  checkAll,
  checkPair: (provider, consumer) => undeclaredReads(new Runtimes([provider, consumer]).all),
};

function checkAll(summaries: readonly BehavioralSummary[]): PassResult {
  const runtimes = new Runtimes(summaries).all;
  return {
    findings: [...undeclaredReads(runtimes), ...unusedVariables(runtimes), ...runtimes.flatMap(unknownScope)],
    pairs: runtimes.flatMap(({ summary, binding, units }) =>
      units
        .filter((unit) => unit.identity.deployableUnit || sitesOf([unit], "config-read").length > 0)
        .map((unit) => ({
          key: boundaryLabel(binding),
          semantics: "runtime-config",
          provider: unitOf(summary),
          consumer: unitOf(unit),
        })),
    ),
    unmatched: {
      providers: runtimes
        .filter(({ units }) => units.length === 0)
        .map(({ summary, binding }) => ({ ...unitOf(summary), key: boundaryLabel(binding) })),
    },
    unchecked: { runtimeConfig: runtimes.flatMap(unreachedReads) },
  };
}

/** The reads in these units that have no default, of variables that the runtime does not set. */
function unset(
  { contract, units: placed }: Runtime,
  units: BehavioralSummary[],
): { name: string; site: Site<"config-read"> }[] {
  if (contract.unlisted === "any" || placed.some((unit) => readMetadata(unit, "codeScope").setsVariables)) return [];
  return sitesOf(units, "config-read").flatMap((site) => {
    const { name, defaulted } = site.interaction;
    if (name === null || defaulted || contract.envVars?.includes(name)) return [];
    return contract.unlisted === "secrets" && SECRET.test(name) ? [] : { name, site };
  });
}

function undeclaredReads(runtimes: Runtime[]): Finding[] {
  const reads = runtimes.flatMap((runtime) => unset(runtime, runtime.units).map((read) => ({ ...read, runtime })));
  return byPlace(reads, ({ name }) => name).map((group) => {
    const [{ name, site, runtime }] = group;
    const lacking = [...new Set(group.map((read) => read.runtime))];
    const names = lacking.map((one) => one.name).join(", ");
    return finding("boundaryFieldUnknown", {
      boundary: runtime.binding,
      provider: sideOf(runtime.summary, [], name),
      consumer: sideAt(site, name),
      aspect: "read",
      description: `Code reads the variable ${name} with no default, but ${names} ${lacking.length > 1 ? "do" : "does"} not set it`,
      ...(lacking.length > 1 && { sources: lacking.map(({ summary }) => summaryRef(summary)) }),
    });
  });
}

function unreachedReads(runtime: Runtime): UncheckedRead[] {
  const reached = new Set(unset(runtime, runtime.units).map(({ name }) => name));
  const reads = unset(runtime, runtime.loaded).filter(({ name }) => !reached.has(name));
  return uniqueBy(reads, ({ name, site }) => `${name} ${summaryRef(site.summary)}`).map(({ name, site }) => ({
    runtime: runtime.name,
    reader: summaryRef(site.summary),
    variable: name,
    reason: "notReached",
  }));
}

/** A variable that a document sets for all its functions is used when any of them may read it. */
function unusedVariables(runtimes: Runtime[]): Finding[] {
  const settings = runtimes.flatMap((runtime) => {
    const reads = sitesOf([...runtime.units, ...runtime.loaded], "config-read").map(
      ({ interaction }) => interaction.name,
    );
    return (runtime.contract.envVars ?? []).flatMap((name) => {
      const source = own(runtime.contract.envVarSources, name);
      const isUnread = runtime.mentions?.has(name) === false && !reads.includes(name) && !reads.includes(null);
      return source === "platform" ? [] : { runtime, name, isUnread, isGlobal: source === "globals" };
    });
  });
  const owners = groupBy(
    settings,
    ({ runtime, name, isGlobal }) => `${runtime.summary.location.file} ${name} ${isGlobal ? "" : runtime.name}`,
  );
  return [...owners.values()]
    .filter((group) => group.every(({ isUnread }) => isUnread))
    .map(([{ runtime, name, isGlobal }]) => {
      const side = sideOf(runtime.summary, [], name);
      return finding("boundaryFieldUnused", {
        boundary: runtime.binding,
        provider: side,
        consumer: side,
        description: isGlobal
          ? `The variable ${name} is set for every function, but the code of none of them reads it`
          : `${runtime.name} sets the variable ${name}, but its code never reads it`,
      });
    });
}

function unknownScope({ summary, binding, name, unplaced }: Runtime): Finding[] {
  if (!unplaced) return [];
  const reason = {
    noScope: "does not say where its code is",
    contested: "shares its code with another deployment",
    noHandler: `runs ${readMetadata(summary, "codeScope").entry}, in which no handler was read`,
  }[unplaced];
  const side = sideOf(summary);
  return [
    finding("runtimeScopeUnknown", {
      boundary: binding,
      provider: side,
      consumer: side,
      description: `${name} ${reason}, so its variables are not checked`,
    }),
  ];
}
