kind: boundary

name: define-pack
purpose: Let the compiler check a pack as it is written.
audience: authors of packs and contract readers

boundary:
  semantics: function-call
  package: "@suss/extractor"
  exportPath: [definePack]
  receives:
    pack: { required: true }

transitions:
  - id: defined
    when: it is given a pack
    returns: {}
