kind: boundary

name: check-pair
purpose: Compare one provider with one consumer, whatever their keys.
audience: programs that use suss as a library

boundary:
  semantics: function-call
  package: "@suss/checker"
  exportPath: [checkPair]
  receives:
    provider: { required: true }
    consumer: { required: true }

transitions:
  - id: compared
    when: it is given two summaries
    returns: {}
