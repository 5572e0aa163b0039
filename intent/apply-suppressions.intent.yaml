kind: boundary

name: apply-suppressions
purpose: Accept the findings that a team has written rules for, and name the rules that did nothing.
audience: the commands, and programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/checker"
  exportPath: [applySuppressions]
  receives:
    findings: { required: true }
    rules: { required: true }
    today: {}

transitions:
  - id: applied
    when: it is given findings and rules
    returns:
      body: { required: [findings, unused, expired] }
