kind: prd

title: An agent's edits are held to the list that it wrote
purpose: The person who asked should not have to find unasked changes in a diff.
audience: people who work with a coding agent

scenarios:
  - when: the agent finishes
    expect: each entry gets a verdict
    link: [load-change-list.loaded, check-change-list.checked]

  - when: its list is faulty
    expect: it is told every fault at once
    link: load-change-list.rejected

  - when: it added a branch that nobody asked for
    expect: that branch is listed, and the outcomes after it are not
    coveredBy: core/checker-intent/test/changes.test.ts > what nobody asked for > lists a new branch, but not the conditions that it moved
    about: checkChangeList
