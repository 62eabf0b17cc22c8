// The exports of each entry point and the members of the main types, each with the first sentence of its doc comment.
import ts from 'typescript';
import { code, definitions } from './markdown.js';

/** The types whose members are listed, by their entry point. */
const DETAILED = {
  throngway: ['Simulation', 'View', 'SimulationEvent', 'SurfaceQueries', 'Direction', 'Agent'],
  'throngway/three': ['ThrongOptions', 'Throng', 'DrawnAgent', 'ClipOptions'],
  'throngway/client': ['Client'],
};

/** These are for editors and viewers, whose authors read the types. Only their names are listed. */
const FOR_TOOLS = /\/(files|format|geometry|render|report|commands|problems)$/;

const isPublic = (symbol) =>
  !symbol.name.startsWith('#') &&
  !symbol.getJsDocTags().some(({ name }) => name === 'internal') &&
  symbol.name !== 'isThrong';

function parameterName({ valueDeclaration: { name } }) {
  return ts.isIdentifier(name) ? name.text : 'options';
}

/** The comment at the top of an entry point, without the entry's own name. */
function purposeOf(file) {
  const text = /^\/\/ (?:`\S+`: )?(.*)/.exec(file.text)[1];
  return text[0].toUpperCase() + text.slice(1);
}

export function apiPage({ checker, entries, commentOn }) {
  const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const isValue = (symbol) =>
    resolved(symbol).flags & ts.SymbolFlags.Value && !ts.isTypeOnlyExportDeclaration(symbol.declarations[0]);

  function entryOf(symbol) {
    const isFunction =
      resolved(symbol).flags & (ts.SymbolFlags.Function | ts.SymbolFlags.Method | ts.SymbolFlags.Variable);
    const [call] = isFunction ? checker.getTypeOfSymbol(resolved(symbol)).getCallSignatures() : [];
    const parameters = call ? `(${call.parameters.map(parameterName).join(', ')})` : '';
    const { types = [] } = checker.getTypeOfSymbol(resolved(symbol));
    const words =
      types.length > 0 && types.every((type) => type.isStringLiteral()) ? types.map(({ value }) => code(value)) : [];
    const summary = commentOn(resolved(symbol)).split(/(?<=\.) /)[0];
    return {
      term: code(symbol.name + parameters),
      meaning: summary + (words.length > 0 ? ` One of ${words.sort().join(', ')}.` : ''),
    };
  }

  const membersOf = (symbol) => checker.getDeclaredTypeOfSymbol(resolved(symbol)).getProperties().filter(isPublic);

  const sections = entries.flatMap(({ name, file, symbols }) => {
    const values = symbols.filter(
      (symbol) => isValue(symbol) && (symbol.name !== 'InputError' || name === 'throngway'),
    );
    if (FOR_TOOLS.test(name))
      return [`## ${name}`, `${purposeOf(file)} It exports ${values.map(({ name }) => code(name)).join(', ')}.`];
    const types = (DETAILED[name] ?? []).flatMap((type) => [
      `### ${type}`,
      definitions(membersOf(symbols.find((symbol) => symbol.name === type)).map(entryOf)),
    ]);
    return [`## ${name}`, purposeOf(file), definitions(values.map(entryOf)), ...types];
  });
  return [
    '# API',
    "[Programs](../programs.md) introduces the API. The package's TypeScript types document the rest.",
    ...sections,
  ];
}
