// A template fills in the fields of its component, and nothing in the class shows that.
import type { Run } from "../run.js";
import { markOpen } from "../values/cells.js";
import { cell, named } from "../values/make.js";
import type { Mod, Obj } from "../values/types.js";

const HAS_TEMPLATE = /\btemplate(Url)?\s*:|\bhtml`|^<template\b/m;
const SETTING = /url|base|prefix|options|config|headers/i;

/** Makes the empty fields of such an instance unknown, and lets its records have more fields. */
export function forgetBoundFields(run: Run, instance: Obj, { lowered }: Mod): void {
  if (HAS_TEMPLATE.test(lowered?.text ?? "")) forgetEmpty(run, instance);
}

function forgetEmpty(run: Run, { fields }: Obj): void {
  for (const [name, { value }] of fields) {
    if (SETTING.test(name)) continue;
    if (value.kind === "literal" && !value.value) fields.set(name, cell(run, named(run, name)));
    if (value.kind === "list" && value.origin.isUnit && value.items.length === 0) markOpen(run, value);
    if (value.kind !== "object" || value.cls || value.open || !value.origin.isUnit) continue;
    markOpen(run, value);
    forgetEmpty(run, value);
  }
}
