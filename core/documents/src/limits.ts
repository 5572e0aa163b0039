/** A document past any of these is refused by name. */
export const DOCUMENT_LIMITS = {
  /** Of any file. */
  bytes: 500 * 1024 * 1024,
  /** Of YAML and TOML, whose parsers need about a hundred times the text's size in memory. */
  markupBytes: 16 * 1024 * 1024,
  /** Lists and mappings inside each other. */
  depth: 500,
  /** Uses of one YAML anchor, counting those made through other anchors. */
  aliases: 10_000,
  /** Values in a YAML document once every alias is written out. */
  expandedValues: 5_000_000,
} as const;
