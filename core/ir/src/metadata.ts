import { z } from "zod";
import { TypeShapeSchema } from "./schema/shape.js";

const names = z.array(z.string());
const byName = <Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> => z.record(z.string(), value);
const body = TypeShapeSchema.nullish();
const provenance = z.enum(["derived", "independent"]).optional();
const statusRange = z.object({ min: z.int(), max: z.int(), spec: z.string() });
const requestParts = z.object({ body: TypeShapeSchema.optional(), query: TypeShapeSchema.optional() });
const histogramOrNumber = z.enum(["number", "histogram"]);

const WrapperSchema = z.object({
  file: z.string(),
  name: z.string(),
  line: z.int().optional(),
  scope: z.string().optional(),
  onThrow: z.boolean().optional(),
  catches: names.optional(),
});
export type WrapperRef = z.infer<typeof WrapperSchema>;

const ReliedFieldSchema = z.object({
  /** From the top of the body down. `[]` stands for a list's items. */
  field: names,
  /** Code that opens an envelope only if there is one otherwise reads this field. */
  bareField: names.optional(),
  file: z.string(),
  line: z.int(),
  /** It is read only where these other fields are true, false or equal to a text; with `negated`, differ from it. */
  when: z
    .array(z.object({ field: names, is: z.union([z.boolean(), z.string()]), negated: z.boolean().optional() }))
    .optional(),
});
export type ReliedField = z.infer<typeof ReliedFieldSchema>;

const GivenBodySchema = z.object({ body: TypeShapeSchema, file: z.string(), line: z.int() });
export type GivenBody = z.infer<typeof GivenBodySchema>;

const RoutingEdgeSchema = z.object({
  from: z.string(),
  to: z.string(),
  /** With `responds`, `to` is the answer and not a node. */
  edge: z.enum(["listens", "matches", "forwards", "targets", "responds"]),
  /** A node tries its edges from the lowest number up, and its `default` ones last. */
  priority: z.union([z.number(), z.enum(["default", "unknown"])]).optional(),
  /** A request must fit one value of each. Values may hold the wildcards `*` and `?`, and `{holes}`. */
  conditions: z.array(z.object({ field: z.string(), values: names })).optional(),
});

const NAMESPACES = {
  http: z.object({
    declaredContract: z.object({
      framework: z.string().optional(),
      responses: z.array(z.object({ statusCode: z.int(), body })),
      responseRanges: z.array(statusRange.extend({ body })).optional(),
      defaultResponse: z.object({ body }).optional(),
      provenance,
    }),
    statusAccessors: names,
    bodyAccessors: names,
    successAccessors: names,
    failureDelivery: z.enum(["response", "exception"]),
    urlPartUnread: z.boolean(),
    statusRange,
    /** Client: the `dependency` name under which conditions refer to this call's response. */
    response: z.string(),
    /** Client: what stands before the path. A literal origin, `$NAME` for an environment variable, or `?`. */
    origin: z.string(),
    /** Client: it has no `origin` as written, but an environment variable can put a base before its path. */
    optionalBase: z.boolean(),
    /** Client: `returned` when the response goes to the caller as it is, `ignored` when nothing looks at it. */
    responseUse: z.enum(["returned", "ignored"]),
    /** Client: how many URLs the call picks among. Each has a summary, with all that the call sends and reads. */
    urlChoices: z.int(),
    /** Client: an inherited method, or one that a factory made. It is listed for each instance, whether or not anything calls it on that one. */
    inherited: z.boolean(),

    /** Client: the status decides something that its conditions do not show. */
    statusPassedOn: z.boolean(),
    /** Client: it parses the body as JSON, and catches the error when that is not possible. */
    catchesBadJson: z.boolean(),
    /** Client: it catches a lost connection, and does nothing about it but log. */
    ignoresLostConnection: z.boolean(),
    /** Client: it asks whether the body is a list. */
    checksForList: z.boolean(),
    /** Client: it reacts, or throws into its own `catch`, when the body lacks one of these fields. `[]` means a list. */
    noticesMissing: names,
    /** Client: each of these fields of the body is read only where the field that it maps to is true. */
    readsOnlyWith: z.record(z.string(), z.string()),
    /** Client: each of these fields is read only where others pass these tests. */
    readsOnlyWhen: z.array(ReliedFieldSchema.pick({ field: true, when: true })),
    /** Client: it returns, keeps or hands on the whole body, and some code that gets it tests these fields. */
    testedByCallers: names,
    /** Client: the fields that its schema requires, or that code reads of the body which it returns or keeps as state. */
    reliedOn: z.array(ReliedFieldSchema),
    /** Client: it sends an argument as its body, and these are what its callers give, as far as they write it out. */
    givenBodies: z.array(GivenBodySchema),
    /** Client: the function or the file that it is in, when nothing in its project uses that. */
    unusedIn: z.string(),
    /** Library: it replaces its pack's client for the whole workspace, and looks at the status of every response. */
    interceptsResponses: z.boolean(),
    /** Client: for a status that a helper or a `catch` tests for, that function. Other calls may share it. */
    statusHelpers: byName(z.string()),
    /** Handler: the application that serves the route. */
    application: z.string(),
    /** Handler: its place in the order in which the application tries its routes. Not part of its behaviour. */
    routeOrder: z.int(),
    /** Handler: its router was not seen to be mounted, so its path may lack a prefix. */
    unmounted: z.boolean(),
    /** Operation: its document itself connects it to something at a gateway, so it needs no handler in the code. */
    integrated: z.boolean(),
    /** Handler: it has an error handler for what another library throws, or passes on the status of such an error, so it may send a failure that is not listed. */
    catchesLibraryErrors: z.boolean(),
    /** Handler: it also serves its path with a format after it, such as `.json`. */
    formatSuffix: z.boolean(),
    /** Handler: something outside its code renames or wraps the fields of requests and responses, so none is compared. */
    fieldsRewritten: z.boolean(),
    /** Handler: the name by which helpers build its path. */
    routeName: z.string(),
    /** Client: its URL has no slash in front, so the start of the path depends on the page. */
    pageRelative: z.boolean(),
    /** Client: what the code calls its base URL, where `origin` is `?`. */
    baseName: z.string(),
    /** Client: the function that gives its URL, when that was not read. It may be the helper of a named route. */
    urlHelper: z.string(),
    /** The path prefixes of a document's servers, or of an application's proxy, which `path` leaves out. */
    serverPrefixes: names,
    /** Handler: path patterns that its application may serve by something unread, such as a proxy. */
    routesUnread: names,
    /** Handler: the routes of its project's files that nothing imports. They are not served, and have no summaries. */
    routesUnimported: z.array(z.object({ file: z.string(), method: z.string(), path: z.string() })),
    /** Handler: path patterns of its application's static folders, which answer only `GET` and `HEAD`. */
    filesServed: names,
    /** Config: what a proxy makes of the relative URLs that the code in its folder calls. The first that fits applies. */
    rewrites: z.array(
      z.object({
        prefix: z.string(),
        becomes: z.string(),
        origin: z.string().optional(),
        afterRoutes: z.boolean().optional(),
      }),
    ),
    /** Provider: what a request must hold. A field is required unless its shape admits `undefined`. With `merged`, a field of the body may come in the query instead. */
    accepts: requestParts.extend({ coerces: z.boolean().optional(), merged: z.boolean().optional() }),
    /** Client: what the request holds. A part that is absent was not read; `undefined` means that none is sent. Header names are in lower case. A body that is not written out may have a type, with its `declaredFields`. */
    sends: requestParts.extend({ headers: TypeShapeSchema.optional(), declaredFields: names.optional() }),
  }),
  wrappers: z.object({ applied: z.array(WrapperSchema), from: WrapperSchema, catchUncertain: z.boolean() }),
  graphql: z.object({
    declaredContract: z.object({
      returnType: TypeShapeSchema,
      args: z.array(z.object({ name: z.string(), type: TypeShapeSchema, required: z.boolean() })),
      provenance,
    }),
    schemaSdl: z.string(),
    document: z.string(),
    unresolvedFragments: names,
    /** Where the client may get a fragment that its document lacks: nowhere else, a registry, or it is not known. */
    fragmentSource: z.enum(["document", "registry", "unknown"]),
    /** Part of the schema was not read. */
    schemaPartial: z.boolean(),
  }),
  storageContract: z.object({
    fieldSet: z.enum(["exhaustive", "partial", "none"]),
    /** A row fetches the rows of a relation when code asks it for them, with no query in the source. */
    lazyRelations: z.boolean(),
    fields: z.array(
      z.object({
        name: z.string(),
        /** What the database calls it, when that differs from `name`. */
        column: z.string().optional(),
        type: z.string().optional(),
        hasDefault: z.boolean().optional(),
        /** The container that a relation leads to. */
        relation: z.string().optional(),
        nullable: z.boolean().optional(),
        primary: z.boolean().optional(),
        unique: z.boolean().optional(),
        /** A column that refers to another container's key. */
        foreign: z.boolean().optional(),
        derived: z.boolean().optional(),
        relationKey: names.optional(),
      }),
    ),
    identifies: z.object({ kind: z.literal("keyFields"), fields: names }),
    indexes: z.array(z.object({ fields: names, unique: z.boolean().optional() })),
    physicalTable: z.string(),
    /** Columns that the database has and the model lacks. Only SQL text reaches them. */
    unmodelled: names,
    /** Written out from the live database, so it outranks any other declaration of the table. */
    dump: z.boolean(),
  }),
  runtimeContract: z.object({
    envVars: names,
    envVarSources: byName(z.enum(["template", "globals", "platform"])),
    envVarTargets: byName(z.object({ kind: z.literal("ref"), logicalId: z.string() })),
    envVarValues: byName(z.string()),
    /** What may be set without being listed: secrets only, or any variable. */
    unlisted: z.enum(["secrets", "any"]),
    /** The name under which the function is deployed. */
    physicalName: z.string(),
  }),
  codeScope: z.object({
    kind: z.enum(["codeUri", "unknown"]),
    path: z.string(),
    entry: z.string(),
    entryExport: z.string(),
    /** Handler: the files that its module imports, at any depth. */
    loads: z.array(z.object({ file: z.string() })),
    /** Handler: the manifest that deploys it. */
    manifest: z.object({ file: z.string() }),
    /** Handler: the declared variables that those files name, whether or not it reaches the place. */
    mentions: names,
    /** Handler: those files set variables of their own. */
    setsVariables: z.boolean(),
    workspace: z.string(),
  }),
  messageBus: z.object({
    queue: z.string(),
    fifoQueue: z.boolean(),
    enabled: z.boolean(),
    patternResolution: z.enum(["exact", "schedule", "unresolvable"]),
    deliveredThrough: z.string(),
    physicalName: z.string(),
    /** The infrastructure that sends or receives here, with no code of the project's, such as `redrive`. */
    wiring: z.string(),
    /** What a rule admits. A list that is left out admits anything. */
    eventPattern: z.object({ source: names.optional() }),
  }),
  /** How requests travel to a deployable. Nodes are named within `document`. */
  routing: z.object({ document: z.string(), edges: z.array(RoutingEdgeSchema) }),
  metricContract: z.object({ values: histogramOrNumber, accumulates: z.enum(["gauge", "delta", "cumulative"]) }),
  metricReading: z.object({ comparesTo: histogramOrNumber, reducesTo: histogramOrNumber }),
  /** `props` is present only when the component takes no others. */
  component: z.object({ props: names }),
  story: z.object({ component: z.object({ file: z.string(), name: z.string() }), args: names, isDirect: z.boolean() }),
  test: z.object({
    skipped: z.boolean(),
    mocks: z.array(z.unknown()),
    unresolvedTitle: z.union([z.boolean(), z.string()]),
  }),
};

/** The known metadata namespaces. Every field is optional. */
export type Metadata = { [Name in keyof typeof NAMESPACES]?: Partial<z.infer<(typeof NAMESPACES)[Name]>> };

/** Reads one namespace of a summary or transition. A malformed field is dropped and its siblings are kept. */
export function readMetadata<Name extends keyof Metadata>(
  owner: { metadata?: Record<string, unknown> },
  namespace: Name,
): NonNullable<Metadata[Name]> {
  const fields: Record<string, z.ZodType> = NAMESPACES[namespace].shape;
  const valid = Object.entries(owner.metadata?.[namespace] ?? {}).filter(
    ([name, value]) => Object.hasOwn(fields, name) && fields[name]?.safeParse(value).success,
  );
  return Object.fromEntries(valid) as NonNullable<Metadata[Name]>;
}
