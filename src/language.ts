// `throngway/language`: from English to conditions and goals. It runs nothing, and works in browsers and in Node.
export { translate, type Translation } from './language/translate.ts';
