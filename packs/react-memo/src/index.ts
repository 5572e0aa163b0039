// https://react.dev/reference/react/useMemo
import { definePack } from "@suss/extractor";

export default definePack({
  name: "react-memo",
  language: "typescript",
  rows: [
    {
      type: "call",
      on: "{react,preact/hooks}.useMemo",
      run: ({ args: [compute] }, context) => compute && context.call(compute, { args: [] }),
    },
    { type: "returns", on: "{react,preact/hooks}.useCallback", value: "0" },
  ],
});
