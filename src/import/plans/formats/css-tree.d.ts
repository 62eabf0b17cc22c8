// The package's own entry brings the data of every CSS property, which it reads from disk.
declare module 'css-tree/parser' {
  export { parse as default } from 'css-tree';
}
