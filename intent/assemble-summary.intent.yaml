kind: boundary

name: assemble-summary
purpose: Give every language the same summary format, with ids that survive unrelated edits.
audience: authors of packs and contract readers

boundary:
  semantics: function-call
  package: "@suss/extractor"
  exportPath: [assembleSummary]
  receives:
    raw: { required: true }

transitions:
  - id: assembled
    when: it is given what was read of one unit
    returns:
      body: { required: [schemaVersion, kind, identity, transitions, gaps, confidence] }
