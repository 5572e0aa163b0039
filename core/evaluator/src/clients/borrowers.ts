// An API class often imports no client. It is handed one, as in `new Orders(http)`, so no import leads to its requests.

import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";

import type { Args, Fn, Mod, Obj, Val } from "../values/types.js";
import { isClient } from "./given-clients.js";
import { methodsIn } from "./receivers.js";

/** How deep an object such as `api.admin.users` nests. */
const DEPTH = 3;

export interface Borrower {
  readonly fn: Fn;
  readonly receiver?: Val;
}

/** The code that one file's functions hand a client to. */
export class Borrowers {
  readonly #files = new Set<string>();
  readonly #seen = new Set<Val>();
  readonly #built = new Set<Val>();
  readonly #running = new Set<Fn["node"]>();

  /** `isNear` tells the files that imports lead to from a client library, and `wrappers` names their functions that send. */
  constructor(
    private readonly run: Run,
    private readonly isNear: (module: Mod) => boolean,
    private readonly wrappers: readonly ReadonlySet<string>[],
  ) {}

  has({ file }: Mod): boolean {
    return this.#files.has(file);
  }

  /** Whether the call hands a client to another file. */
  isLending({ frame: { module } }: Fn, { args, keywords, constructs, receiver }: Args): boolean {
    if (this.isNear(module)) return false;
    const holdsOne = (value: Val): boolean =>
      this.sends(value) || (value.kind === "object" && !value.cls && this.#clientsOf(value).length > 0);
    const isLent = args.some(holdsOne) || (keywords !== undefined && [...keywords.values()].some(holdsOne));
    if (isLent) this.#files.add(module.file);
    if (isLent && constructs && receiver) this.#built.add(receiver);
    return isLent;
  }

  /** The instances that were built around a client since this was last asked, wherever they were then put. */
  takeBuilt(): Val[] {
    const built = [...this.#built];
    this.#built.clear();
    return built;
  }

  /** A method may give a new object of its own kind, as a builder's do, and that one is not gone through in its turn. */
  forEachIn(value: Val, explore: (borrower: Borrower) => void): void {
    const found = this.#within(value).filter(({ fn }) => !this.#running.has(fn.node));
    for (const { fn } of found) this.#running.add(fn.node);
    try {
      found.forEach(explore);
    } finally {
      for (const { fn } of found) this.#running.delete(fn.node);
    }
  }

  /** The closures and methods in a value that use a client which they were handed. Each is given once. */
  #within(value: Val, depth = DEPTH): Borrower[] {
    if ((value.kind !== "function" && value.kind !== "object") || this.#seen.has(value)) return [];
    this.#seen.add(value);
    if (value.kind === "function") return this.#using(value, this.#clientsAround(value));
    const held = this.#clientsOf(value);
    const parts = depth > 0 ? [...value.fields].filter(([name]) => !held.includes(name)) : [];
    const methods = held.length > 0 ? methodsIn(value) : [];
    return [
      ...methods.flatMap((fn) =>
        fn.member === this.run.semantics.constructorName ? [] : this.#using(fn, held, value),
      ),
      ...parts.flatMap(([, field]) => this.#within(field.value, depth - 1)),
    ];
  }

  #using(fn: Fn, clients: readonly string[], receiver?: Val): Borrower[] {
    const { module } = fn.frame;
    if (clients.length === 0 || this.isNear(module)) return [];
    const text = sourceOf(fn);
    if (!clients.some((name) => text.includes(name))) return [];
    this.#files.add(module.file);
    return [{ fn, receiver }];
  }

  #clientsOf({ fields }: Obj): string[] {
    return [...fields].flatMap(([name, { value }]) => (this.sends(value) ? name : []));
  }

  #clientsAround({ scope, frame }: Fn): string[] {
    const names = frame.self.kind === "object" ? this.#clientsOf(frame.self) : [];
    for (let around = scope; around.parent; around = around.parent)
      for (const [name, { value }] of around.all()) if (this.sends(value)) names.push(name);
    return names;
  }

  /** A hook is listed in the place of the function that it makes, as `useApi` is for its `request(path)`. */
  #isWrapper({ member, node, frame }: Fn): boolean {
    const isListed = (name = ""): boolean => this.wrappers.some((names) => names.has(name));
    return isListed(member ?? node.name) || (node.parameters.length > 0 && isListed(frame.fn?.node.name));
  }

  /** A library's client, a wrapper of one, or an object whose methods are. */
  sends(value: Val): boolean {
    if (value.kind === "function") return this.isNear(value.frame.module) && this.#isWrapper(value);
    if (value.kind !== "object") return isClient(this.run, value);
    const offers = (name: string): boolean => {
      const method = value.fields.get(name)?.value ?? value.cls?.members.get(name)?.value;
      return method?.kind === "function" && this.isNear(method.frame.module);
    };
    return offers("request") || (offers("get") && offers("post"));
  }
}
