export type { Answer, UnknownQuestion } from "./answer.js";
export { ask } from "./ask.js";
export { QUESTION_FORMS } from "./forms.js";
export { answerLines } from "./text.js";
