import type { BoundaryBinding, Input, Interaction, RenderNode, TypeShape } from "@suss/behavioral-ir";
import type { PackContext, PatternPack, Place, Reply, Request, Route, Step, Unit } from "@suss/extractor";
import type { Call, Native, Node } from "@suss/syntax";
import { noteState } from "../bodies/hand-offs.js";
import { sendRequest } from "../clients/requests.js";
import { unknownMember } from "../interpret/members.js";
import { runWhole } from "../interpret/modules.js";
import { Evaluator } from "../machine.js";
import { linesOf } from "../project/places.js";
import { HOLE, spellingsOf } from "../routes/paths.js";
import { type Entry, makeRouter, type Router, register, viewOf } from "../routes/registry.js";
import { runAsWrapper } from "../routes/steps.js";
import { noteValidation } from "../routes/validated.js";
import type { Run } from "../run.js";
import { noteInteraction } from "../units/effects.js";
import { exportedFunctions } from "../units/exports.js";
import { input } from "../units/inputs.js";
import { receiveMessage } from "../units/messages.js";
import { changeStatus, isAnswered, replyOf, respond, setStatus } from "../units/responses.js";
import { annotate } from "../units/state.js";
import { alternatives, narrow } from "../values/choice.js";
import { NO, native } from "../values/make.js";
import { mark } from "../values/marks.js";
import { noteUnreadCode } from "../values/own-failures.js";
import { routedValue } from "../values/routed.js";
import { describeShape } from "../values/rows.js";
import { asValue, testOf } from "../values/tests.js";
import type { Unknown, Val } from "../values/types.js";
import { qualify } from "./access-path.js";
import { callAs } from "./call-as.js";
import { calledNames } from "./outlines.js";
import { pick } from "./pick.js";

type Maybe = Val | undefined;
type Given<Method extends keyof PackContext> = PackContext[Method] extends (...args: infer Args) => unknown
  ? Args
  : never;

/** One pack's view of the evaluator. */
export class Context extends Evaluator {
  readonly options: Readonly<Record<string, unknown>>;
  /** The same object, typed as packs see it: with values as opaque handles. */
  readonly api = this as unknown as PackContext;
  /** Takes the routes that the pack registers with no router. */
  private application: Val | undefined;
  private readonly spellings = new Map<string, string>();

  constructor(
    run: Run,
    readonly pack: PatternPack,
    options: unknown = {},
  ) {
    super(run);
    this.options = (pack.options?.safeParse(options).data ?? options) as Record<string, unknown>;
  }

  get place(): Place {
    return { file: this.file, range: linesOf(this.run.site) };
  }

  get current(): PackContext["current"] {
    const { current, questions } = this.run.unit ?? {};
    return current && questions ? questions.watched(current) : current;
  }

  get mountPath(): string {
    this.run.unit?.questions?.note("mount path", ({ mountPath }) => mountPath);
    return this.run.unit?.mountPath ?? "";
  }

  get evaluating(): Unit | undefined {
    return this.run.unit?.registered;
  }

  get markup(): RenderNode | undefined {
    const { module, at } = this.run.frame;
    return at && "type" in at ? this.run.project.adapter.markupOf?.(at as Node, module.lowered?.text ?? "") : undefined;
  }

  get tracesBodies(): boolean {
    return this.run.unit?.tracing !== undefined;
  }

  state = (call: Call<Val>): readonly [value: Val, setter: Val] | undefined => {
    noteState(this.run, call);
    return this.run.unit?.tracing?.state();
  };

  describe = (subject: Val | Call<Val>, shape: () => TypeShape): void => describeShape(subject, shape);

  fromRoute = (name: string, pick: Given<"fromRoute">[1], holes?: RegExp): Val =>
    routedValue(this.run, { name, of: ({ current }) => current && pick(current), holes });

  outline = (fn: Val): ReturnType<PackContext["outline"]> => {
    if (fn.kind !== "function") return undefined;
    this.run.origin.files.add(fn.frame.module.file);
    return { start: fn.node.start, calls: [...calledNames(fn.node)] };
  };

  pick = (call: Call<Val>, selector: string | undefined): Maybe => pick(this.run, call, selector);
  underlying = (value: Val): Val => (value.kind === "object" && value.base ? value.base : value);
  majorVersion = (dependency: string): number | undefined =>
    this.run.project.versions.of(dependency, this.file, this.readText)?.major;
  minorVersion = (dependency: string): number | undefined =>
    this.run.project.versions.of(dependency, this.file, this.readText)?.minor;

  kind = (name: string): Val => {
    if (this.pack.client) this.run.setUp.noteClient();
    return Object.assign(this.library(`<${name}>`), { present: true });
  };

  override native = (name: string, body: Native<Val>): Val => {
    if (this.pack.client && !this.run.unit) this.run.setUp.noteClientFunction(name);
    return native(this.run, name, body);
  };

  resourceName = (value: Maybe): string | null => {
    const variableOf = (unread: Val): string =>
      unread.kind === "unknown" && unread.variable ? `{${unread.variable}}` : HOLE;
    const options = value ? alternatives(narrow(this.run, value)) : [];
    const [name] = options.flatMap((each) => (this.isNothing(each) ? [] : spellingsOf(each, variableOf)));
    return name && !name.includes(HOLE) ? name : null;
  };

  router = ({ prefix, application = false, kind = "router" }: Given<"router">[0] = {}): Val =>
    makeRouter(this.run, this, this.kind(kind) as Unknown, prefix as Maybe, application);
  isRouter = (value: Maybe): boolean => viewOf(value && narrow(this.run, value)) !== undefined;
  use = (router: Val, step: Step, path?: Val): void =>
    register(this.run, router, path, { type: "use", step, hasPath: path !== undefined, context: this });

  route = (router: Maybe, route: Route): void => {
    if (!router) this.applicationEntries(true);
    const host = this.pack.provider ? undefined : viewOf(router)?.router.context;
    const entry = { type: "route", route, methods: route.methods, context: this, host } as const;
    register(this.run, router ?? (this.application as Val), route.path as Val, entry);
  };

  mount = (
    router: Val,
    mounted: Val,
    { path, steps = [], isolated = false, replacesPrefix }: Given<"mount">[2] = {},
  ): void => {
    for (const each of alternatives(mounted)) {
      const child = viewOf(each)?.router ?? (each.kind === "unknown" ? this.unreadRouter() : undefined);
      if (child)
        register(this.run, router, path as Maybe, {
          type: "mount",
          child,
          steps,
          isolated,
          replacesPrefix,
          context: this,
        });
    }
  };

  role = (name: string): Val => {
    const { unit } = this.run;
    const known = unit?.roles.get(name);
    if (known) return known;
    const value = input(this.run, unit?.roleNames.get(name) ?? name);
    Object.assign(value, { access: this.run.library.path(this.qualified(`<${name}>`)), present: true, central: true });
    if (name === "response") value.watch = undefined;
    unit?.roles.set(name, value);
    return value;
  };

  controller = (cls: Val): Val => {
    const { unit } = this.run;
    if (unit?.controller?.cls === cls) return unit.controller;
    const made = Object.assign(this.allocate(cls), { central: true });
    if (unit && made.kind === "object") unit.controller ??= made;
    return made;
  };

  input = (
    name: string,
    { path = [], type, declared }: { path?: readonly string[]; type?: Val; declared?: Input } = {},
  ): Val => {
    const { unit } = this.run;
    if (declared) unit?.inputs.push(declared);
    const root = unit?.roles.get(name) ?? input(this.run, name);
    const value = path.reduce<Val>((holder, field) => unknownMember(this.run, holder, field), root);
    if (type && value.kind === "unknown") mark(this.run, value, "type", () => type);
    return value;
  };

  setStatus = (status: Val): void => setStatus(this.run, status);
  changeStatus = (status: Val): void => changeStatus(this.run, status);
  respond = (reply: Reply): void => respond(this.run, reply);
  replyOf = (value: Maybe): Reply | undefined => replyOf(this.run, value && narrow(this.run, value));
  answered = (): Val => {
    this.run.unit?.readers.touch();
    return this.run.unit ? asValue(this.run, testOf(isAnswered(this.run))) : NO;
  };
  response = (reply: Reply, path = "<response>"): Val =>
    Object.assign(this.library(path), { present: true, reply: Object.assign({}, reply, { site: this.run.focusSite }) });
  error = (classPath: string, reply: Reply): Val =>
    Object.assign(this.library(`${classPath}()`), {
      path: this.run.path,
      present: true,
      reply: { isError: true, ...reply },
    });
  wrapper = (of: Val | string, body: () => Maybe): Val => runAsWrapper(this.run, of, body);
  callAs = (fn: Val, name: string, body: () => Maybe): Val => callAs(this.run, fn, name, body);
  validated = (value: Val, shape: Given<"validated">[1], fits: Val, options?: Given<"validated">[3]): void =>
    noteValidation(this.run, value, shape, fits, options?.coerces);
  request = (request: Request): Val => {
    if (request.response.throws || request.response.raisers) noteUnreadCode(this.run);
    return sendRequest(this.run, this, request);
  };

  effect = (
    binding: Omit<BoundaryBinding, "recognition">,
    interaction: Interaction,
    sources?: Given<"effect">[2],
  ): void => {
    const slots = [
      ...(sources?.fields ?? []).map(([name, value]) => ({ slot: "field" as const, name, value: value as Val })),
      ...(sources?.selector ?? []).map(([name, value]) => ({ slot: "selector" as const, name, value: value as Val })),
    ];
    noteUnreadCode(this.run);
    noteInteraction(this.run, this, binding, interaction, slots);
  };

  noEffect = (): void => this.run.setUp.noteInteraction(this.pack);
  receive = (binding: Omit<BoundaryBinding, "recognition">): Val => receiveMessage(this.run, this, binding);
  load = (file: string): { files: string[]; libraries: string[] } => {
    const { project } = this.run;
    const loaded = project.loadedBy(file);
    for (const each of loaded.files.filter((one) => project.adapter.isSource(one))) {
      this.run.setUp.deployedFiles.add(each);
      runWhole(this.run, project.module(each));
    }
    return loaded;
  };

  annotate = (namespace: string, fields: Readonly<Record<string, unknown>>): void => {
    if (this.run.unit) annotate(this.run.unit.metadata, { [namespace]: fields });
  };

  unit = (unit: Unit): void => {
    const { setUp, origin } = this.run;
    if (this.evaluating?.shallow) this.run.unit?.subUnits.push(unit);
    if (this.inUnit) return;
    setUp.noteStep(unit.fn as Val);
    setUp.units.push({ unit, context: this, root: setUp.root, origin, site: this.run.site });
  };

  exportedFunctions = (value: Val): ReturnType<PackContext["exportedFunctions"]> => exportedFunctions(this.run, value);

  findCallers = (file: string, targets: Given<"findCallers">[1]): void => {
    this.run.setUp.callerSearches.push({ module: this.run.project.module(file), targets, recognition: this.pack.name });
  };

  declare = ({ kind, name, binding, metadata, deployableUnit, place = this.place }: Given<"declare">[0]): void => {
    const identity = {
      name,
      nameKind: "label" as const,
      exportPath: null,
      boundaryBinding: { ...binding, recognition: this.pack.name },
      ...(deployableUnit && { deployableUnit }),
    };
    const declared = {
      kind,
      location: { ...place, exportName: null },
      identity,
      inputs: [],
      branches: [],
      gaps: [],
      metadata,
    };
    this.run.origin.notes.push(() => ({ declared }));
  };

  /** The routes that the pack has registered with no router. */
  applicationEntries(isNeeded = false): Entry[] {
    if (isNeeded && !this.application) {
      this.application = this.router({ application: true });
      (viewOf(this.application)?.router as Router).isImplied = true;
    }
    return viewOf(this.application)?.router.entries ?? [];
  }

  noteFailure(message: string): void {
    const packError = { pack: this.pack.name, message };
    this.run.origin.notes.push(() => ({ packError }));
  }

  private unreadRouter(): Router | undefined {
    const router = viewOf(this.router())?.router;
    return router && Object.assign(router, { isUnread: true });
  }

  protected override qualified(path: string): string {
    if (!path.includes("<")) return path;
    let qualified = this.spellings.get(path);
    if (qualified === undefined) {
      qualified = qualify(path, this.pack.name);
      this.spellings.set(path, qualified);
    }
    return qualified;
  }
}
