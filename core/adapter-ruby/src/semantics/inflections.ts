import type { Machine, Value } from "@suss/syntax";
import inflected from "inflected";
import { names } from "./methods.js";
import { replacement } from "./strings.js";

type Rule = readonly [RegExp, string];

/** Each tries dozens of patterns, and an application asks about the same few hundred words all the time. */
const ENGLISH = {
  singular: byWord((word) => inflected.singularize(word)),
  plural: byWord((word) => inflected.pluralize(word)),
  underscore: byWord((word) => inflected.underscore(word)),
};

/** English inflection, with the rules that the project adds. */
export class Inflections {
  private readonly rules = { plural: [] as Rule[], singular: [] as Rule[] };
  private readonly acronyms: string[] = [];

  methods(): Record<string, (text: string) => string> {
    const singularize = (word: string): string => this.inflect("singular", word) ?? ENGLISH.singular(word);
    const pluralize = (word: string): string => this.inflect("plural", word) ?? ENGLISH.plural(word);
    return {
      singularize,
      pluralize,
      "camelize camelcase": (word) => this.camelize(word),
      underscore: (word) => this.underscore(word),
      classify: (word) => this.camelize(singularize(word)),
      tableize: (word) => pluralize(this.underscore(word)),
      demodulize: (word) => word.replace(/^.*::/, ""),
      deconstantize: (word) => word.replace(/(^|::)\w*$/, ""),
      dasherize: (word) => inflected.dasherize(word),
    };
  }

  /** The object that a project's `inflections` block is given. */
  configurator(machine: Machine): Value {
    const cls = machine.makeClass("Inflections", []);
    const on = (name: string, apply: (args: readonly Value[]) => void): void => {
      const method = machine.native(name, ({ args }) => {
        apply(args);
        return machine.literal(null);
      });
      machine.define(cls, name, method, "instance");
    };
    on("acronym", (args) => this.acronyms.push(...names(machine, args)));
    on("uncountable", (args) => {
      for (const word of names(machine, args)) this.irregular(word, word);
    });
    on("irregular", (args) => {
      const [singular, plural] = names(machine, args);
      if (singular && plural) this.irregular(singular, plural);
    });
    for (const form of ["plural", "singular"] as const) {
      on(form, ([from, to]) => {
        const word = machine.string(from);
        const pattern = word === undefined ? machine.regex(from) : new RegExp(escaped(word));
        if (pattern) this.rules[form].unshift([pattern, replacement(machine.string(to) ?? "")]);
      });
    }
    return machine.allocate(cls);
  }

  private irregular(singular: string, plural: string): void {
    const either = new RegExp(`(${escaped(singular)}|${escaped(plural)})$`);
    this.rules.plural.unshift([either, plural]);
    this.rules.singular.unshift([either, singular]);
  }

  private inflect(form: "plural" | "singular", word: string): string | undefined {
    const rule = this.rules[form].find(([pattern]) => pattern.test(word));
    return rule && word.replace(...rule);
  }

  private camelize(word: string): string {
    const spelled = (part: string): string =>
      this.acronyms.find((acronym) => acronym.toLowerCase() === part) ?? part.charAt(0).toUpperCase() + part.slice(1);
    return word.replace(/_?([a-z\d]+)/gi, (_, part: string) => spelled(part)).replaceAll("/", "::");
  }

  private underscore(word: string): string {
    const plain = this.acronyms.reduce(
      (text, acronym) => (text.includes(acronym) ? text.replaceAll(acronym, inflected.capitalize(acronym)) : text),
      word,
    );
    return ENGLISH.underscore(plain.replaceAll("::", "/"));
  }
}

function byWord(inflect: (word: string) => string): (word: string) => string {
  const known = new Map<string, string>();
  return (word) => {
    const inflection = known.get(word) ?? inflect(word);
    known.set(word, inflection);
    return inflection;
  };
}

function escaped(word: string): string {
  return word.replace(/\W/g, "\\$&");
}
