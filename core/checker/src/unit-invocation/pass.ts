import { type BehavioralSummary, boundaryLabel } from "@suss/behavioral-ir";
import { hasHole, namesMeet } from "../deployed/names.js";
import { Runtimes } from "../deployed/runtimes.js";
import { byPlace, sideAt, sitesOf } from "../deployed/sites.js";
import { finding } from "../finding.js";
import { type Pass, type PassResult, unitOf } from "../pass.js";

export const unitInvocationPass: Pass = { checkAll };

function checkAll(summaries: readonly BehavioralSummary[]): PassResult {
  const runtimes = new Runtimes(summaries);
  const invokes = sitesOf(summaries, "unit-invoke").flatMap((site) => {
    const { semantics } = site.effect.binding;
    if (semantics.name !== "unit-invocation") return [];
    const deployed = runtimes.all.filter(
      ({ summary }) => summary.identity.deployableUnit?.deploymentTarget === semantics.deploymentTarget,
    );
    return runtimes.resolve(semantics.instanceName ?? "{}", site.summary).map((qualified) => {
      // A version or an alias may follow the name.
      const name = qualified.replace(/:[\w$-]+$/, "");
      const target =
        deployed.find((runtime) => runtime.name === name) ??
        deployed.find(({ contract }) => namesMeet(contract.physicalName ?? "", name));
      const key = boundaryLabel({
        ...site.effect.binding,
        semantics: { ...semantics, instanceName: target?.name ?? name },
      });
      return { site, name, key, target, isJudged: deployed.length > 0 };
    });
  });
  const unknown = invokes.filter(({ target, name }) => !target && !hasHole(name));
  return {
    findings: byPlace(
      unknown.filter(({ isJudged }) => isJudged),
      ({ name }) => name,
    ).map(([{ site, name }]) =>
      finding("unitInvocationTargetUnknown", {
        boundary: site.effect.binding,
        provider: sideAt(site),
        consumer: sideAt(site),
        description: `Code invokes "${name}", which no deployment here declares`,
      }),
    ),
    pairs: invokes.flatMap(({ site, key, target }) =>
      target
        ? { key, semantics: "unit-invocation", provider: unitOf(target.summary), consumer: unitOf(site.summary) }
        : [],
    ),
    unmatched: { consumers: unknown.map(({ site, key }) => ({ ...unitOf(site.summary), key })) },
    runtimeNamedCrossings: invokes
      .filter(({ target, name }) => !target && hasHole(name))
      .map(({ site, key }) => ({ ...unitOf(site.summary), callee: site.effect.callee ?? key })),
  };
}
