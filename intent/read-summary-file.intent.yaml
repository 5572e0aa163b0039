kind: boundary

name: read-summary-file
purpose: Read summaries that another run, repository or release wrote.
audience: the commands, and programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/workspace"
  exportPath: [readSummaryFile]
  receives:
    location: { required: true }
    name: {}

transitions:
  - id: read
    when: the file holds summaries of any published version
    returns: {}
  - id: refused
    when: the file is missing, or holds something else
    throws: { errorType: UserError }
