kind: boundary

name: load-suppressions
purpose: Find and read the nearest .sussignore.
audience: the commands, and programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/workspace"
  exportPath: [loadSuppressions]

transitions:
  - id: loaded
    when: there is no rules file, or it is valid
    returns:
      body: { required: [file, rules] }
  - id: invalid
    when: the file cannot be read or holds a bad rule
    throws: { errorType: UserError }
