// https://docs.python.org/3/library/os.html#os.environ
import { definePack } from "@suss/extractor";

export default definePack({
  name: "python",
  language: "python",
  rows: [{ type: "environment", on: "<environment>" }],
});
