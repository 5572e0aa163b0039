kind: prd

title: A review shows changes of behaviour and nothing else
purpose: People stop reading a report that fires on every refactor.
audience: reviewers

scenarios:
  - when: two runs are compared
    expect: the boundaries that changed are listed
    link: diff-summaries.compared

  - when: a helper starts to write a table
    expect: the route that calls it shows the write
    coveredBy: core/checker/test/runs.test.ts > the diff > shows an effect that a route reaches through a helper
    about: diffSummaries
