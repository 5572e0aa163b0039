/** @type {import("@suss/extractor").PatternPack} */
export default {
  name: "acme-lib",
  language: "ruby",
  // Also reads the functions that hold a match and that no route reaches.
  sites: { pattern: /\bpublish\b/ },
  rows: [
    {
      type: "call",
      on: "AcmeLib.publish",
      run({ args: [name, body] }, context) {
        const channel = context.resourceName(name);
        context.effect(
          { transport: "acme-lib", semantics: { name: "message-bus", messageBus: "acme-lib", channel } },
          { class: "message-send", body: body && context.shape(body) },
        );
        return context.unknown();
      },
    },
  ],
};
