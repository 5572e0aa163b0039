kind: prd

title: A check reports only what both sides prove
purpose: A wrong finding costs more trust than a missed one.
audience: anyone who runs suss check

scenarios:
  - when: a program opens a project and checks it
    expect: it gets the findings, and what was left unpaired
    link: [open-workspace.opened, check-all.checked, check-summaries.reported]

  - when: the project is not where the user said
    expect: suss says so
    link: open-workspace.no-folder

  - when: a client handles a status that its route never sends
    expect: the branch is reported as dead
    coveredBy: core/checker/test/rest/responses.test.ts > a named status that is never sent > is a dead branch
    about: checkAll

  - when: part of that route could not be read
    expect: nothing is reported
    coveredBy: core/checker/test/rest/responses.test.ts > a named status that is never sent > is not judged when any route can send it, or this one is partly read
    about: checkAll
