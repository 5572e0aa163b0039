import type { BoundaryBinding, Effect, Interaction } from "@suss/behavioral-ir";
import type { CallNode } from "@suss/syntax";
import { wrappedBy } from "../interpret/classes.js";
import type { Context } from "../library/context.js";
import { once } from "../once.js";
import { calleeText, linesOf, siteKey, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { Args, Fn, Mod, Val } from "../values/types.js";
import { moduleInit } from "./module-init.js";
import type { NotedEffect } from "./state.js";

export function noteInvocation(run: Run, node: CallNode, callee: Val, call: Args): void {
  const { unit, site } = run;
  if (!unit || unit.calling || (callee.kind !== "function" && callee.kind !== "unknown")) return;
  if (callee.kind === "unknown" && isAboutTheRequest(run, callee, call)) return;
  // Syntax that an adapter lowers to a call, such as markup, is no call to whoever reads the source.
  if (node.callee.type === "intrinsic" && node.callee.args.length === 0) return;
  const target = summarisable(callee);
  if (target) unit.reached.set(target.node, target);
  const before = (): string => site.module.lowered?.text.slice(Math.max(0, node.start - 8), node.start) ?? "";
  const build = (): Effect => ({
    type: "invocation",
    callee: calleeText(site.module, node) || call.name,
    args: node.args.map((arg) => {
      if (arg.type === "name") return { kind: "identifier", name: arg.name };
      return arg.type === "literal" ? { kind: "literal", value: arg.value ?? null } : { kind: "expression" };
    }),
    async: target?.node.async === true || /\bawait\s*$/.test(before()),
    ...(target && { summary: siteKey(siteOf(target)) }),
    location: linesOf(site),
  });
  unit.effects.push({ path: run.path, site, segment: unit.segment, build: once(build) });
}

export function noteStateChange(run: Run, variable: () => string): void {
  const { unit, site } = run;
  if (!unit || !run.frame.inFocus) return;
  const build = (): Effect => ({ type: "stateChange", variable: variable(), location: linesOf(site) });
  unit.effects.push({ path: run.path, site, segment: unit.segment, build });
}

export function noteInteraction(
  run: Run,
  { pack }: Context,
  { transport, semantics }: Omit<BoundaryBinding, "recognition">,
  /** A function, when later code may add to what is known. */
  interaction: Interaction | (() => Interaction),
  sources?: NotedEffect["sources"],
): void {
  const { unit, site } = run;
  if (run.isDead || (unit?.linksCalls && run.frame.fn && !run.frame.inFocus)) return;
  const { at = site } = run.frame;
  // A search for requests keeps only what follows one, so the rest is still to be read.
  const isKept = unit ? !unit.pending || (unit.hasSent && !unit.doubt?.isActive) : !run.setUp.root;
  if (pack.sites && isKept) run.setUp.noteInteraction(pack);
  const guessed = unit?.guessedFields ?? [];
  const build = (): Effect => ({
    type: "interaction",
    binding: { transport, semantics, recognition: pack.name },
    callee: calleeText(site.module, at),
    groupId: `${linesOf(site).start}:${site.end - site.start}`,
    interaction: typeof interaction === "function" ? interaction() : withGuesses(interaction, guessed),
    file: site.module.file,
    location: linesOf(site),
  });
  const effect = {
    path: run.path,
    site,
    segment: unit?.segment,
    isInteraction: true,
    sources,
    build: typeof interaction === "function" ? build : once(build),
  };
  if (unit) unit.effects.push(effect);
  else if (!run.setUp.root) {
    const module = topLevelModule(run);
    run.origin.notes.push(() => ({ init: moduleInit(module, effect) }));
  }
}

/** A column that is named like a guessed field is only possible. */
function withGuesses(interaction: Interaction, guessed: readonly string[]): Interaction {
  if (interaction.class !== "storage-access") return interaction;
  const { fields, selector, possibleFields = [] } = interaction;
  const given = guessed.filter((name) => fields.includes(name) || selector?.includes(name));
  if (given.length === 0) return interaction;
  const isCertain = (name: string): boolean => !given.includes(name);
  return {
    ...interaction,
    fields: fields.filter(isCertain),
    ...(selector && { selector: selector.filter(isCertain) }),
    possibleFields: [...new Set([...possibleFields, ...given])],
  };
}

/** At set-up, the file whose top level made the running calls. */
export function topLevelModule(run: Run): Mod {
  let { frame } = run;
  while (frame.fn && frame.caller) frame = frame.caller;
  return frame.module;
}

/** A named function at the top of a file or in a class, which gets a summary of its own. */
function summarisable(callee: Val | undefined): Fn | undefined {
  if (!callee) return undefined;
  if (callee.kind === "function" && !callee.frame.fn && (callee.node.name ?? callee.member)) return callee;
  return summarisable(wrappedBy(callee));
}

/** Reading the request and answering it are the unit's inputs and output, not effects. */
function isAboutTheRequest(run: Run, callee: Val, { receiver }: Args): boolean {
  if ((receiver?.kind === "unknown" || receiver?.kind === "object") && receiver.central) return true;
  const rows = callee.kind === "unknown" && callee.access ? run.library.rowsFor(callee.access) : [];
  return rows.some(({ row }) => ["response", "send", "error", "input"].includes(row.type));
}
