kind: prd

title: A team can accept a finding, with a reason
purpose: An old project must be able to adopt suss without fixing everything first.
audience: teams that run suss in CI

scenarios:
  - when: the project has a rules file
    expect: its rules are applied to the findings
    link: [load-suppressions.loaded, apply-suppressions.applied]

  - when: a rule is misspelt
    expect: the run stops and does not ignore it
    link: load-suppressions.invalid

  - when: someone pastes the rule that a report printed
    expect: it accepts that finding and no other
    coveredBy: core/checker/test/rules.test.ts > a rule > that is written for a finding accepts it and no other
    about: applySuppressions
