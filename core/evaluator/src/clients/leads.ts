// Which files are worth exploring, given what the files that they import offer.

import type { Project } from "../project/project.js";

/** What a file's importers may send requests through. */
export interface Offer {
  /** Its functions that take a URL, a part of one or a document, or that give back the response. */
  readonly wrappers: string[];
  /** Its functions that take one segment of a path. Only a caller that spells the segment out knows more. */
  readonly templates: string[];
  /** It makes a client, or extends one. */
  readonly hasClient: boolean;
  /** One of its objects or base classes has a field that holds the functions of a file that it imports. */
  readonly holdsImported: boolean;
  /** It only hands on what it imports. */
  readonly isBarrel: boolean;
  /** Absent when its text does not say under which names it is imported. */
  readonly exports?: string[];
}

/** Why a file is explored. */
export class Lead {
  /** The files between it and a client library. */
  readonly through = new Set<string>();
  readonly wrappers = new Set<string>();
  /** The wrappers of the files that it imports, whether or not it names them. */
  readonly offered = new Set<string>();
  /** Those of the wrappers that are templates. */
  readonly templates = new Set<string>();
  /** The exports that it may have imported a client or a wrapper by. */
  readonly names = new Set<string>();
  /** The files that it imports which send requests of their own, and offer nothing. */
  readonly closed = new Set<string>();

  /** It has been explored. Only a cycle of imports can add to it then. */
  wasFollowed = false;

  /** Grows when exploring could find more. In a cycle every file ends up between, which is no reason to look again. */
  get weight(): number {
    return this.wrappers.size + this.names.size + (this.wasFollowed ? 0 : this.through.size);
  }

  get key(): string {
    return [this.through, this.wrappers, this.offered, this.names, this.closed].map((names) => [...names]).join(" ");
  }
}

export class Leads {
  readonly #leads = new Map<string, Lead>();

  constructor(
    private readonly project: Project,
    private readonly senders: ReadonlySet<string>,
    private readonly importersOf: (file: string) => readonly string[],
  ) {}

  of(file: string): Lead {
    const lead = this.#leads.get(file) ?? new Lead();
    this.#leads.set(file, lead);
    return lead;
  }

  /** Hands an offer to the importers of its file, and gives those that now have more to go on. */
  handOn(file: string, offer: Offer, sendsItself: boolean): string[] {
    const { project, senders } = this;
    const own = this.of(file);
    const held = offer.holdsImported ? [...own.offered] : [];
    const isSource =
      offer.hasClient || offer.wrappers.length + held.length > 0 || (offer.isBarrel && senders.has(file));
    const isRelay = offer.isBarrel || offer.hasClient;
    const wrappers = [
      ...offer.wrappers,
      ...held,
      ...(isRelay ? [...own.wrappers].filter((n) => !own.templates.has(n)) : []),
    ];
    const templates = [...offer.templates, ...(isRelay ? own.templates : [])];
    const names = [
      ...(isSource ? (offer.exports ?? [ANY]) : []),
      ...(offer.isBarrel ? this.#relayed(file, own, offer) : []),
    ];
    if (names.length + templates.length === 0 && !sendsItself) return [];
    return this.importersOf(file).filter((importer) => {
      const lead = this.of(importer);
      if (!isSource && templates.length === 0 && sendsItself) lead.closed.add(file);
      // A barrel hands on a method by naming its class, also one that is itself part of a generated client.
      const isNamed = (name: string): boolean =>
        (name.includes(".") || !senders.has(importer)) && project.scans.mayName(importer, name.split(".")[0] as string);
      const spelled = templates.filter((name) => isNamed(name) && this.#maySpellOut(importer, name));
      const used = names.filter((name) => name === ANY || name === "default" || project.scans.mayName(importer, name));
      if (used.length === 0 && spelled.length === 0) return false;

      const before = lead.weight;
      for (const each of [file, ...own.through]) if (!senders.has(each)) lead.through.add(each);
      for (const name of used) lead.names.add(name);
      for (const name of offer.wrappers) lead.offered.add(name);
      for (const name of spelled) lead.templates.add(name).add(memberOf(name));
      for (const name of [...wrappers.filter(isNamed), ...spelled]) lead.wrappers.add(name).add(memberOf(name));
      return lead.weight > before;
    });
  }

  /** A barrel may give what it was offered a new name, unless it hands that on unseen. */
  #relayed(file: string, { names }: Lead, { exports }: Offer): string[] {
    const text = this.project.text(file) ?? "";
    const isRenamed = [...names].some((name) => name === ANY || name === "default" || text.includes(name));
    const kept = [...names].filter((name) => name !== "default");
    return isRenamed ? [...kept, ...(exports ?? [ANY])] : kept;
  }

  #maySpellOut(file: string, name: string): boolean {
    const text = this.project.text(file) ?? "";
    const member = memberOf(name);
    const isCalledHere = text.includes(`${member}(`) || text.includes(`${member}<`) || text.includes(`${member} `);
    if (!isCalledHere) return true;
    return text
      .split(member)
      .slice(1)
      .some((after) => GIVEN_CONSTANT.test(after));
  }
}

const ANY = "*";
/** What follows a callee's name, when one of its arguments is a text, a symbol or a constant. */
const GIVEN_CONSTANT = /^(?:(?:<[^()]*>)?\((?:[^()]*[,:={])?\s*(?:f?["'`]|:\w|[A-Z])| +["':])/;

function memberOf(name: string): string {
  return name.slice(name.indexOf(".") + 1);
}
