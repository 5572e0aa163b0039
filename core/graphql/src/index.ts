export { type Operation, operationsOf } from "./operations.js";
export { type GraphqlDocument, parseGraphql } from "./parse.js";
export { type Field, Schema } from "./schema.js";
export { type Selections, selectionsOf } from "./selections.js";
export { type GraphqlText, graphqlText } from "./text.js";
