// The source as the TypeScript compiler sees it.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

export function readSource() {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options, fileNames: all } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const fileNames = all.filter((name) => !name.endsWith('.generated.ts'));
  // Only names and comments are needed, so the types of other packages are not read.
  const program = ts.createProgram(fileNames, { ...options, noResolve: true, types: [], lib: ['lib.es5.d.ts'] });
  const checker = program.getTypeChecker();
  const files = fileNames.map((name) => program.getSourceFile(name));

  const entries = Object.entries(exports)
    .filter(([, target]) => target.types)
    .map(([entry, target]) => {
      const file = program.getSourceFile(target.default.replace(/^\.\/dist(.*)js$/, 'src$1ts'));
      const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(file));
      return { name: entry.replace('.', 'throngway'), file, symbols };
    });

  /** The value that a module's constant is given. `where` is a part of the file's path, for a name that several have. */
  function constant(name, where = '') {
    const found = files
      .filter(({ fileName }) => fileName.includes(where))
      .flatMap(({ statements }) => statements.filter(ts.isVariableStatement))
      .flatMap(({ declarationList }) => declarationList.declarations)
      .filter((declaration) => declaration.name.text === name);
    if (found.length !== 1) throw new Error(`The source has ${found.length} constants called ${name} in "${where}".`);
    const { initializer } = found[0];
    return ts.isAsExpression(initializer) ? initializer.expression : initializer;
  }

  const commentOn = (symbol) => ts.displayPartsToString(symbol.getDocumentationComment(checker)).replace(/\s+/g, ' ');

  return { checker, entries, constant, commentOn };
}
