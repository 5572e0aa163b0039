kind: boundary

name: parse-summaries
purpose: Validate and upgrade summaries with nothing installed but the format.
audience: tools that consume summaries

boundary:
  semantics: function-call
  package: "@suss/behavioral-ir"
  exportPath: [parseSummaries]
  receives:
    json: { required: true }

transitions:
  - id: parsed
    when: the value is a list of summaries
    returns: {}
