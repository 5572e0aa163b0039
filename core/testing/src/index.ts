export { type ContractFixture, readContractFixture } from "./contract-fixture.js";
export { type Fixture, readFixture } from "./fixture.js";
export { callsOf, interactionsOf, routesOf } from "./views.js";
