kind: prd

title: Summaries travel between repositories and releases
purpose: The two sides of a boundary often live apart.
audience: teams with several repositories

scenarios:
  - when: one repository commits its summaries and another reads them
    expect: the two are compared with no source at hand
    link: [format-summaries.formatted, read-summary-file.read, check-pair.compared]

  - when: another tool reads the file
    expect: it needs only the format package
    link: parse-summaries.parsed

  - when: the file holds something else
    expect: the error names it
    link: read-summary-file.refused

  - when: the file is from the first release
    expect: it is upgraded as it is read
    coveredBy: core/ir/test/format.test.ts > parseSummaries > upgrades a version 1 store through every step, leaving its input alone
    about: parseSummaries
