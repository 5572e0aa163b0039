// https://react.dev/reference/react/useMemo
import { definePack } from "@suss/extractor";
import { contextRows, HANDS_ON_CONTEXT } from "./contexts.js";
import { renderWithUrl } from "./props.js";

export default definePack({
  name: "react-memo",
  language: "typescript",
  handsOnClient: HANDS_ON_CONTEXT,
  rows: [
    ...contextRows,
    { type: "call", on: "global.jsx", run: renderWithUrl },
    {
      type: "call",
      on: "{react,preact/hooks}.useMemo",
      run: ({ args: [compute] }, context) => compute && context.call(compute, { args: [] }),
    },
    { type: "returns", on: "{react,preact/hooks}.useCallback", value: "0" },
  ],
});
