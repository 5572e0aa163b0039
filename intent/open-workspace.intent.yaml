kind: boundary

name: open-workspace
purpose: Give a program one handle through which to read and check a project.
audience: programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/workspace"
  exportPath: [openWorkspace]

transitions:
  - id: opened
    when: the root is a folder
    returns: {}
  - id: no-folder
    when: the root is missing, or is a file
    throws: { errorType: UserError }
