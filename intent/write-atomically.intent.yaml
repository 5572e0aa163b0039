kind: boundary

name: write-atomically
purpose: Never leave half a file behind.
audience: authors of commands

boundary:
  semantics: function-call
  package: "@suss/documents"
  exportPath: [writeAtomically]
  receives:
    path: { required: true }
    content: { required: true }
    name: {}

transitions:
  - id: written
    when: the folder can be written to
    returns: {}
  - id: unwritable
    when: it cannot
    throws: { errorType: UserError }
