// Writes types out member by member. Those that Zod infers come out as the plain data that they describe.
import ts from 'typescript';

const isInternal = (symbol) =>
  symbol.name.startsWith('#') || symbol.getJsDocTags().some(({ name }) => name === 'internal');
const isHidden = ({ declarations = [] }) =>
  declarations.some((node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
const isForeign = ({ symbol }) =>
  symbol?.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class) &&
  symbol.declarations.every((node) => node.getSourceFile().fileName.includes('/node_modules/'));
const byName = (a, b) => (a.name < b.name ? -1 : 1);

/** Each object has a line for each member. One that has no name is called after where it is first met. */
class Writer {
  lines = [];
  names = new Map();
  #taken = new Set();
  #waiting = [];

  constructor(checker) {
    this.checker = checker;
  }

  declare(name, type) {
    this.names.delete(type);
    this.#taken.delete(name);
    const text = this.#text(type, name);
    this.names.set(type, name);
    if (text !== name) this.lines.push(`${name} = ${text}`);
    this.#flush();
  }

  value(name, type) {
    this.lines.push(`${name}: ${this.#text(type, type.getCallSignatures().length > 0 ? name : `typeof ${name}`)}`);
    this.#flush();
  }

  #flush() {
    while (this.#waiting.length > 0) this.#members(...this.#waiting.shift());
  }

  #members(type, name) {
    const { checker, lines } = this;
    for (const signature of type.getConstructSignatures()) lines.push(`${name}: new ${this.#call(signature, name)}`);
    for (const member of checker.getPropertiesOfType(type).toSorted(byName)) {
      const isInherited = member.parent && isForeign({ symbol: member.parent });
      if (isInternal(member) || isHidden(member) || isInherited || member.name === 'prototype') continue;
      const path = `${name}.${member.name}`;
      const isOptional = member.flags & ts.SymbolFlags.Optional;
      lines.push(`${path}${isOptional ? '?' : ''}: ${this.#text(checker.getTypeOfSymbol(member), path, isOptional)}`);
    }
  }

  #call(signature, path) {
    const { checker } = this;
    const parameters = signature.parameters.map((parameter, i) => {
      const { dotDotDotToken, name } = parameter.valueDeclaration;
      const isOptional = checker.isOptionalParameter(parameter.valueDeclaration);
      const label = ts.isIdentifier(name) ? name.text : `argument${i + 1}`;
      const type = this.#text(checker.getTypeOfSymbol(parameter), `${path}(${label})`, isOptional);
      return `${dotDotDotToken ? '...' : ''}${label}${isOptional ? '?' : ''}: ${type}`;
    });
    return `(${parameters.join(', ')}) => ${this.#text(signature.getReturnType(), `${path}()`)}`;
  }

  #text(type, path, isOptional = false) {
    const { checker } = this;
    const inner = () => checker.getTypeArguments(type).map((argument) => this.#text(argument, path));
    if (this.names.has(type)) return this.names.get(type);
    if (type.isUnion()) {
      const forms = type.types.filter(({ flags }) => !isOptional || !(flags & ts.TypeFlags.Undefined));
      const texts = forms.map((form) => this.#text(form, path));
      const isTruth = (text) => texts.includes('true') && texts.includes('false') && /^(true|false)$/.test(text);
      return [...new Set(texts.map((text) => (isTruth(text) ? 'boolean' : text)))].sort().join(' | ');
    }
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
    if (checker.isTupleType(type)) return `[${inner().join(', ')}]`;
    if (isForeign(type)) {
      const given =
        type.objectFlags & ts.ObjectFlags.Reference && !/^(Ui|I|Fl).*Array$/.test(type.symbol.name) ? inner() : [];
      return given.length > 0 ? `${type.symbol.name}<${given.join(', ')}>` : type.symbol.name;
    }
    const calls = type.getCallSignatures();
    if (calls.length > 0) return calls.map((signature) => this.#call(signature, path)).join(' & ');
    const values = type.getStringIndexType();
    if (values) return `Record<string, ${this.#text(values, `${path}.*`)}>`;
    const stem = type.isClassOrInterface() ? type.symbol.name : path;
    let name = stem;
    for (let form = 2; this.#taken.has(name); form++) name = `${stem}#${form}`;
    this.#taken.add(name);
    this.names.set(type, name);
    this.#waiting.push([type, name]);
    return name;
  }
}

/** `shapesIn(files)(wanted)` writes out the exports of files by heading: all of a file's, or those that are named. */
export function shapesIn(files) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const program = ts.createProgram(files, ts.parseJsonConfigFileContent(config, ts.sys, process.cwd()).options);
  const checker = program.getTypeChecker();
  const exportsOf = (file) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .toSorted(byName)
      .map((exported) => {
        const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
        const isValue =
          symbol.flags & ts.SymbolFlags.Value && !ts.isTypeOnlyExportDeclaration(exported.declarations[0]);
        return {
          name: exported.name,
          type: symbol.flags & ts.SymbolFlags.Type ? checker.getDeclaredTypeOfSymbol(symbol) : undefined,
          value: isValue ? checker.getTypeOfSymbol(symbol) : undefined,
        };
      });

  return (sections) => {
    const writer = new Writer(checker);
    const listed = sections.map(({ file, only }) => exportsOf(file).filter(({ name }) => only?.includes(name) ?? true));
    for (const { name, type } of listed.flat()) if (type && !writer.names.has(type)) writer.names.set(type, name);
    const written = new Set();
    sections.forEach(({ heading }, i) => {
      writer.lines.push('', `# ${heading}`);
      for (const { name, type, value } of listed[i]) {
        if (written.has(value ?? type)) writer.lines.push(`${name}, as above`);
        else {
          if (value) writer.value(name, value);
          if (type) writer.declare(name, type);
        }
        written.add(value ?? type);
      }
    });
    return `${writer.lines.slice(1).join('\n')}\n`;
  };
}
