// What a shared step finds out about the route that it runs for.
import type { Path } from "../logic/path.js";
import type { UnitState } from "../units/state.js";

export interface Question {
  ask(unit: UnitState): unknown;
  readonly answer: unknown;
}

type Current = NonNullable<UnitState["current"]>;

export class Questions {
  /** Where the step has left the request to the later ones, which run after it. */
  readonly passedOn: Path[] = [];
  private readonly asked = new Map<string, Question>();

  constructor(private readonly unit: UnitState) {}

  all(): [name: string, Question][] {
    return [...this.asked];
  }

  note(name: string, ask: Question["ask"]): void {
    if (this.asked.has(name)) return;
    const question = { ask, answer: undefined as unknown };
    this.asked.set(name, question);
    question.answer = ask(this.unit);
  }

  get sawClass(): boolean {
    return this.asked.has("class");
  }

  add(other: Questions): void {
    for (const [name, question] of other.asked) if (!this.asked.has(name)) this.asked.set(name, question);
  }

  replaceWith(name: string, question: Question): void {
    this.asked.clear();
    this.asked.set(name, question);
  }

  noteClass(): void {
    this.note("class", ({ controller }) => controller?.cls);
  }

  /** The route as a pack sees it. Each part that the pack reads becomes a question. */
  watched(current: Current): Current {
    const { data } = current;
    const isRecord = typeof data === "object" && data !== null && !("kind" in data);
    const fields = isRecord ? this.watch(data, "data.", (unit) => Object(unit.current?.data)) : undefined;
    return new Proxy(current, {
      get: (_, name: keyof Current) => {
        if (name === "data" && fields) return fields;
        this.note(name, (unit) => unit.current?.[name]);
        return current[name];
      },
    });
  }

  private watch(data: object, prefix: string, of: (unit: UnitState) => object): object {
    return new Proxy(data, {
      get: (_, name) => {
        this.note(prefix + String(name), (unit) => Reflect.get(of(unit), name));
        return Reflect.get(data, name);
      },
    });
  }
}
