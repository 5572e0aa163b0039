kind: boundary

name: read-fixture
purpose: Test a pack on a few files of source, exactly as suss extract would read them.
audience: authors of packs and contract readers

boundary:
  semantics: function-call
  package: "@suss/testing"
  exportPath: [readFixture]

transitions:
  - id: read
    when: the files parse and no pack throws
    returns: {}
  - id: failed
    when: no pack is given, a file does not parse, or a pack throws
    throws: { errorType: Error }
