import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const UNPORTABLE = 'sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log2 log10 log1p pow cbrt hypot';
const PORTABLE = 'JavaScript engines differ in its last bit: use engine/core/numeric/portable-math.ts.';

export default defineConfig(
  { ignores: ['.cache', 'dist', 'out', 'bench/build', '**/*.generated.ts'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommended],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  // In AssemblyScript, == is the comparison of values.
  { files: ['src/**/assembly/*.ts'], rules: { eqeqeq: 'off' } },
  {
    // What decides a run's result must give the same bits everywhere.
    files: ['src/**/*.ts'],
    ignores: [
      'src/apps/**',
      'src/commands/**',
      'src/report/**',
      'src/render/**',
      'src/three/**',
      'src/experiments/**',
      'src/**/assembly/**',
    ],
    rules: {
      'no-restricted-properties': [
        'error',
        ...UNPORTABLE.split(' ').map((property) => ({ object: 'Math', property, message: PORTABLE })),
        { object: 'Math', property: 'random', message: 'A simulation owns its randomness.' },
        { object: 'Date', property: 'now', message: 'A simulation owns its clock.' },
      ],
      'no-restricted-syntax': ['error', { selector: '[operator=/^\\*\\*=?$/]', message: PORTABLE }],
      'no-eval': 'error',
      'no-new-func': 'error',
    },
  },
);
