// https://vitest.dev/api/
import { jestCompatible } from "@suss/pack-jest";

export default jestCompatible({ name: "vitest", module: "vitest", mocker: "vi" });
