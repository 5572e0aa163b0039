kind: boundary

name: validate-document
purpose: Hold a file to a schema, and list every fault with its line.
audience: authors of packs and contract readers

boundary:
  semantics: function-call
  package: "@suss/documents"
  exportPath: [validate]
  receives:
    document: { required: true }
    schema: { required: true }

transitions:
  - id: valid
    when: the data fits the schema
    returns: {}
  - id: invalid
    when: anything in it does not
    throws: { errorType: UserError }
