kind: prd

title: A team can hold its code to what it wrote down
purpose: Two sides that agree with each other can both be wrong.
audience: teams that keep intent documents

scenarios:
  - when: a team starts from existing code
    expect: each boundary gets a draft, or a reason for having none
    link: draft-intent.drafted

  - when: a draft still has blanks
    expect: the check refuses the folder
    link: load-intent.refused

  - when: the documents are curated
    expect: the code is checked against them
    link: [load-intent.loaded, check-intent.checked]

  - when: someone deletes one branch of a handler
    expect: there is one finding
    coveredBy: core/checker-intent/test/boundary.test.ts > when clauses > reports a deleted branch once
    about: checkIntentAgreement

  - when: a covering test is renamed or skipped
    expect: its scenario gets a warning
    coveredBy: core/checker-intent/test/prd.test.ts > covering tests > reports a test that was renamed, moved or skipped
    about: checkIntentAgreement
