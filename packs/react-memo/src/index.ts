// https://react.dev/reference/react/useMemo
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { contextRows, HANDS_ON_CONTEXT, SUPPLIES_CONTEXT } from "./contexts.js";
import { renderChild } from "./props.js";

export default definePack({
  name: "react-memo",
  language: "typescript",
  handsOnClient: HANDS_ON_CONTEXT,
  suppliesClient: SUPPLIES_CONTEXT,
  rows: [
    ...contextRows,
    { type: "call", on: "global.jsx", run: renderChild },
    {
      type: "call",
      on: "{react,preact/hooks}.useMemo",
      run: ({ args: [compute] }, context) => compute && context.call(compute, { args: [] }),
    },
    { type: "call", on: "{react,preact/hooks}.useState", run: useState },
    { type: "returns", on: "{react,preact/hooks}.useCallback", value: "0" },
  ],
});

function useState(call: Call, context: PackContext): Value | undefined {
  const pair = context.state(call);
  return pair && context.list(pair);
}
