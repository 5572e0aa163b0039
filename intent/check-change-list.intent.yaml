kind: boundary

name: check-change-list
purpose: Say which promised changes were made, and which changes nobody asked for.
audience: the hooks that watch an agent

boundary:
  semantics: function-call
  package: "@suss/checker-intent"
  exportPath: [checkChangeList]
  receives:
    list: { required: true }
    runs: { required: true }
    prompts: {}

transitions:
  - id: checked
    when: it is given a list and two runs
    returns:
      body: { required: [entries, notAsked, explained, fromWrappers] }
