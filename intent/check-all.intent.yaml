kind: boundary

name: check-all
purpose: Pair summaries by boundary, and report each disagreement along with what could not be paired.
audience: the commands, and programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/checker"
  exportPath: [checkAll]
  receives:
    summaries: { required: true }
    options: {}

transitions:
  - id: checked
    when: it is given any list of summaries
    returns:
      body: { required: [findings, pairs, unmatched, unchecked] }
