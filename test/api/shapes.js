// Writes types out member by member. Those that Zod infers come out as the plain data that they describe.
import ts from 'typescript';

const isInternal = (symbol) =>
  symbol.name.startsWith('#') || symbol.getJsDocTags().some(({ name }) => name === 'internal');
const isHidden = ({ declarations = [] }) =>
  declarations.some((node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
const isForeign = ({ symbol }) =>
  symbol?.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class) &&
  symbol.declarations.every((node) => node.getSourceFile().fileName.includes('/node_modules/'));
const isRecord = (type) => type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) && !isForeign(type);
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
    while (this.#waiting.length > 0) this.#waiting.shift()();
  }

  #members(type, name, isWanted = () => true) {
    const { checker, lines } = this;
    for (const signature of type.getConstructSignatures()) lines.push(`${name}: new ${this.#call(signature, name)}`);
    for (const member of checker.getPropertiesOfType(type).toSorted(byName)) {
      const isInherited = member.parent && isForeign({ symbol: member.parent });
      if (isInternal(member) || isHidden(member) || isInherited || member.name === 'prototype') continue;
      if (!isWanted(member.name)) continue;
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
      return this.#union(forms, path);
    }
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
    if (checker.isTupleType(type)) return `[${inner().join(', ')}]`;
    if (type.isIntersection() && type.types.every(isForeign))
      return type.types.map((part) => this.#text(part, path)).join(' & ');
    if (isForeign(type)) {
      const given =
        type.objectFlags & ts.ObjectFlags.Reference && !/^(Ui|I|Fl).*Array$/.test(type.symbol.name) ? inner() : [];
      return given.length > 0 ? `${type.symbol.name}<${given.join(', ')}>` : type.symbol.name;
    }
    const calls = type.getCallSignatures();
    if (calls.length > 0) return calls.map((signature) => this.#call(signature, path)).join(' & ');
    const values = type.getStringIndexType();
    if (values) return `Record<string, ${this.#text(values, `${path}.*`)}>`;
    // An interface that is not exported may be called the same as another that is.
    const hasOwnName = type.isClassOrInterface() && ![...this.names].some(([, name]) => name === type.symbol.name);
    const name = this.#name(type, hasOwnName ? type.symbol.name : path);
    this.#waiting.push(() => this.#members(type, name));
    return name;
  }

  #name(type, stem) {
    let name = stem;
    for (let form = 2; this.#taken.has(name); form++) name = `${stem}#${form}`;
    this.#taken.add(name);
    this.names.set(type, name);
    return name;
  }

  /** TypeScript flattens a union into any that holds it, so those with names are picked out again, the largest first. */
  #union(forms, path) {
    const rest = new Set(forms);
    const texts = [];
    const unions = [...this.names].filter(([{ types, flags }]) => flags & ts.TypeFlags.Union && types.some(isRecord));
    for (const [{ types }, name] of unions.sort(([a], [b]) => b.types.length - a.types.length)) {
      if (!types.every((form) => rest.has(form))) continue;
      for (const form of types) rest.delete(form);
      texts.push(name);
    }
    const records = [...rest].filter((form) => isRecord(form) && !this.names.has(form));
    const tag = this.#tagOf(records);
    if (tag) {
      for (const form of records) rest.delete(form);
      texts.push(this.#tagged(records, tag, path));
    }
    texts.push(...Array.from(rest, (form) => this.#text(form, path)));
    const isTruth = (text) => texts.includes('true') && texts.includes('false') && /^(true|false)$/.test(text);
    return [...new Set(texts.map((text) => (isTruth(text) ? 'boolean' : text)))].sort().join(' | ');
  }

  #typeAt(form, key) {
    const member = form.getProperty(key);
    return member && this.checker.getTypeOfSymbol(member);
  }

  /** The member whose word tells the forms apart, if there is one. */
  #tagOf(forms) {
    if (forms.length < 2) return undefined;
    return forms[0].getProperties().find(({ name }) => {
      const words = forms.map((form) => this.#typeAt(form, name));
      return words.every((word) => word?.isStringLiteral()) && new Set(words).size === forms.length;
    })?.name;
  }

  /** What all forms share is written once, and the rest of each under its word. */
  #tagged(forms, tag, path) {
    const name = this.#name({ flags: ts.TypeFlags.Union, types: forms }, path);
    const isShared = (key) => forms.every((form) => this.#typeAt(form, key) === this.#typeAt(forms[0], key));
    const byWord = forms.map((form) => ({ form, name: `${name}[${tag} "${this.#typeAt(form, tag).value}"]` }));
    this.#waiting.push(() => {
      this.#members(forms[0], name, isShared);
      for (const { form, name: own } of byWord.sort(byName)) {
        const { length } = this.lines;
        this.#members(form, own, (key) => key !== tag && !isShared(key));
        if (this.lines.length === length) this.lines.push(own);
      }
    });
    return name;
  }
}

/** `shapesIn(files)(wanted)` writes out the exports of files by heading: all of a file's, or `only` some.
 * Those in `first` lend their names to the parts that they share with others, and another report has those `elsewhere`. */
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
    const listed = sections.map(({ file, only, first = [] }) => {
      const rank = ({ name }) => (first.includes(name) ? first.indexOf(name) : first.length);
      return exportsOf(file)
        .filter(({ name }) => only?.includes(name) ?? true)
        .sort((a, b) => rank(a) - rank(b));
    });
    for (const { name, type } of listed.flat()) if (type && !writer.names.has(type)) writer.names.set(type, name);
    const written = new Set();
    sections.forEach(({ heading, elsewhere = {} }, i) => {
      writer.lines.push('', `# ${heading}`);
      for (const { name, type, value } of listed[i]) {
        if (written.has(value ?? type)) writer.lines.push(`${name}, as above`);
        else if (Object.hasOwn(elsewhere, name)) writer.lines.push(`${name}, as in ${elsewhere[name]}`);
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
