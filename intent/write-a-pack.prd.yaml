kind: prd

title: Anyone can write and test a plugin
purpose: No project can cover every framework by itself.
audience: authors of packs and contract readers

scenarios:
  - when: an author writes a pack and reads a fixture with it
    expect: they get the summaries that a user would
    link: [define-pack.defined, read-fixture.read, assemble-summary.assembled]

  - when: the pack throws
    expect: its test fails
    link: read-fixture.failed

  - when: a plugin reads or writes a user's file
    expect: encodings, schemas and partial writes are handled for it
    link: [read-text.read, validate-document.valid, write-atomically.written]

  - when: the file is at fault
    expect: the user is told which file and why
    link: [read-text.unreadable, validate-document.invalid, write-atomically.unwritable]
