kind: boundary

name: read-text
purpose: Read a file however an editor saved it, or say what is wrong with it.
audience: authors of packs and contract readers

boundary:
  semantics: function-call
  package: "@suss/documents"
  exportPath: [readText]
  receives:
    path: { required: true }
    name: {}

transitions:
  - id: read
    when: the file is UTF-8, or UTF-16 with a byte order mark
    returns: {}
  - id: unreadable
    when: the file is missing, too large or not text
    throws: { errorType: UserError }
