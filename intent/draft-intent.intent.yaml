kind: boundary

name: draft-intent
purpose: Give a team with existing code a document to start from for each boundary.
audience: the commands, and programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/checker-intent"
  exportPath: [draftBoundaryIntents]
  receives:
    summaries: { required: true }
    kept: {}

transitions:
  - id: drafted
    when: it is given summaries
    returns:
      body: { required: [documents, skipped] }
