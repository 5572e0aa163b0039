import { z } from "zod";

/** An identity field. Null means "not stated", and pairs with nothing. */
export const stated = z.string().min(1).nullable();

/** What one kind of boundary says about its own identity. */
export interface Variant<Semantics> {
  /** Equal for two sides of one boundary. Null when the boundary pairs some other way, or not at all. */
  key(semantics: Semantics): string | null;
  /** What to show a person when there is no key. */
  label?(semantics: Semantics): string | null;
}
