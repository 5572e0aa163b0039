kind: boundary

name: load-change-list
purpose: >-
  Read the list in which an agent says what it will change. A faulty list has its own error, so that a hook can
  tell it from a failure of suss.
audience: the hooks that watch an agent

boundary:
  semantics: function-call
  package: "@suss/contract-intent"
  exportPath: [loadChangeListFile]
  receives:
    filepath: { required: true }

transitions:
  - id: loaded
    when: the file fits the format
    returns:
      body: { required: [changes, explained] }
  - id: rejected
    when: the file is missing, does not parse or does not fit
    throws: { errorType: ChangeListRejected }
