// https://react.dev/reference/react
import { definePack } from "@suss/extractor";
import memo from "@suss/pack-react-memo";
import { definitionsIn } from "./definitions.js";
import { register, rows } from "./units.js";

export { registerComponent } from "./units.js";

export default definePack({
  name: "react",
  language: "typescript",
  entries: [
    {
      files: /\.[cm]?[jt]sx?$/,
      mentions: /<\/|\/>|\buse[A-Z]/,
      run(file, context) {
        for (const definition of definitionsIn(file, context)) register(definition, context);
      },
    },
  ],
  rows: [...rows, ...memo.rows],
});
