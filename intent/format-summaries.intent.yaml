kind: boundary

name: format-summaries
purpose: Write one summary a line, so that a committed file has a readable diff.
audience: teams that commit their summaries

boundary:
  semantics: function-call
  package: "@suss/workspace"
  exportPath: [formatSummaries]
  receives:
    summaries: { required: true }

transitions:
  - id: formatted
    when: it is given summaries, or none
    returns: {}
