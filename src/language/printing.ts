import type { Syntax } from '../engine/core/expression/syntax.ts';

const quoted = (name: string): string => (/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : `\`${name}\``);

/** From the loosest to the tightest. All that English gives besides are comparisons and operands. */
const bindingOf = (syntax: Syntax): number =>
  syntax.type === 'not' ? 2 : syntax.type !== 'binary' ? 4 : ({ or: 0, and: 1 }[syntax.operator as string] ?? 3);

/** An expression as one would write it. */
export function printed(syntax: Syntax): string {
  const operand = (part: Syntax): string =>
    bindingOf(part) < bindingOf(syntax) ? `(${printed(part)})` : printed(part);
  switch (syntax.type) {
    case 'name':
      return quoted(syntax.name);
    case 'label':
      return `'${syntax.name}'`;
    case 'not':
      return `not ${operand(syntax.operand)}`;
    case 'call':
      return `${syntax.name}(${syntax.operands.map(printed).join(', ')})`;
    case 'binary':
      return `${operand(syntax.left)} ${syntax.operator} ${operand(syntax.right)}`;
    default:
      return String((syntax as { value: number | boolean }).value);
  }
}
