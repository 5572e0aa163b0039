// A project's controller may extend one of a gem's, whose own actions and filters are not read.

import type { PackContext, Row, Value } from "@suss/extractor";
import { projectClass } from "../calls.js";
import { gemControllers } from "../controllers/dispatch.js";

const DEVISE = "Sessions,Registrations,Passwords,Confirmations,Unlocks,OmniauthCallbacks,Invitations";

export const gemControllerRows: Row[] = [
  // These extend the application's own controller, so its filters and helpers apply to them.
  {
    type: "read",
    on: `{{Devise.{${DEVISE}},DeviseTokenAuth.*,Clearance.*}Controller,InheritedResources.Base}`,
    run: (_object, _name, context) => standIn(projectClass(context, "ApplicationController"), context),
  },
  {
    type: "read",
    on: "{*,*.*,*.*.*}.{Application,Base,Resource,Resources,Api,API,Admin,Store,DirectUploads}Controller",
    run: (_object, _name, context) => standIn(context.library("ActionController.Base"), context),
  },
];

function standIn(parent: Value | undefined, context: PackContext): Value | undefined {
  const cls = parent && context.callMethod(context.global("Class"), "new", { args: [parent] });
  if (!parent || !cls) return undefined;
  const inherited = context.native("inherited", ({ args }) => {
    gemControllers.set(cls, true);
    return parent.kind === "class" ? context.callMethod(parent, "inherited", { args }) : undefined;
  });
  context.set(cls, "inherited", inherited);
  gemControllers.set(cls, false);
  return cls;
}
