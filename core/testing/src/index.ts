export { readFixture } from "./fixture.js";
export { callsOf, routesOf } from "./views.js";
