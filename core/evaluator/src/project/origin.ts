/** What one top-level statement, constant or unit read. A result stays good while none of it changes. */
export class Origin {
  readonly files = new Set<string>();
  readonly uses = new Set<Origin>();

  constructor(readonly isUnit: boolean) {}

  /** Every file behind it, through all the values that it used. */
  allFiles(): Set<string> {
    const seen = new Set<Origin>([this]);
    const files = new Set<string>();
    for (const origin of seen) {
      for (const file of origin.files) files.add(file);
      for (const used of origin.uses) seen.add(used);
    }
    return files;
  }
}
