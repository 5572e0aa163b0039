kind: boundary

name: check-intent
purpose: Compare code with intent documents, and account for whatever could not be settled.
audience: the commands, and programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/checker-intent"
  exportPath: [checkIntentAgreement]
  receives:
    intents: { required: true }
    code: { required: true }

transitions:
  - id: checked
    when: it is given documents and summaries
    returns:
      body: { required: [findings, checked, unchecked] }
