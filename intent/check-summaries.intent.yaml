kind: boundary

name: check-summaries
purpose: Turn summaries into the report of suss check, with findings about the run itself.
audience: the commands, and programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/workspace"
  exportPath: [checkSummaries]
  receives:
    set: { required: true }
    options: {}

transitions:
  - id: reported
    when: it is given what a run read
    returns:
      body: { required: [findings, run, skipped] }
