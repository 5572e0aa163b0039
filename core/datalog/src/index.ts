export { type Evaluation, evaluate, type Facts, type RuleProfile } from "./evaluate.js";
export {
  type Atom,
  atom,
  type Constant,
  InvalidRules,
  type Literal,
  not,
  type Rule,
  rule,
  type Term,
  type Tuple,
  type Variable,
  variable,
} from "./rules.js";
