kind: boundary

name: diff-summaries
purpose: Say how behaviour differs between two runs, and ignore code that only moved.
audience: reviewers, and the hooks that watch an agent

boundary:
  semantics: function-call
  package: "@suss/checker"
  exportPath: [diffSummaries]
  receives:
    before: { required: true }
    after: { required: true }

transitions:
  - id: compared
    when: it is given two runs
    returns:
      body: { required: [version, changed, boundaries] }
