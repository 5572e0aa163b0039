/** @type {import("@suss/extractor").ContractReader} */
export default {
  name: "acme-lib",
  // All reading goes through the context, so that suss knows when a cached result is stale.
  async read(context) {
    const { data, linesOf } = await context.readDocument(context.source);
    if (!Array.isArray(data?.routes)) context.fail("has no list of routes.");
    return data.routes.map((route, index) => {
      const range = linesOf(["routes", index]);
      if (!route?.method || !route.path) context.fail("a route needs a method and a path.", { line: range.start });
      return summaryOf(route, context.source, range);
    });
  },
};

function summaryOf({ method, path, statuses = [200] }, file, range) {
  const name = `${method} ${path}`;
  return {
    kind: "handler",
    location: { file: `acme-lib:${file}`, range, exportName: null },
    identity: {
      name,
      exportPath: null,
      boundaryBinding: { transport: "http", recognition: "acme-lib", semantics: { name: "rest", method, path } },
    },
    inputs: [],
    transitions: statuses.map((status) => ({
      id: `${name}:response:${status}`,
      conditions: [],
      output: { type: "response", statusCode: { type: "literal", value: status }, body: null, headers: {} },
      effects: [],
      location: range,
      isDefault: false,
    })),
    gaps: [],
    confidence: { source: "declared", level: "high" },
    schemaVersion: 6,
  };
}
