kind: boundary

name: load-intent
purpose: Load a folder of intent documents, or list all that is wrong with it.
audience: the commands, and programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/contract-intent"
  exportPath: [loadIntentDirectory]
  receives:
    directory: { required: true }
    name: {}

transitions:
  - id: loaded
    when: every document is valid and has no blanks
    returns: {}
  - id: refused
    when: a document is faulty or is still a draft
    throws: { errorType: UserError }
