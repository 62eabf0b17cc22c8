// `throngway/problems`: refusing input as Throngway does, for programs that read some of their own. It runs in browsers and in Node.
export {
  describeProblem,
  InputError,
  problemAt,
  refuse,
  type Path,
  type Problem,
} from './engine/core/input/input-error.ts';
export { unknownName } from './engine/core/input/names.ts';
export { parse } from './engine/core/input/parse.ts';
