// The one small language of conditions, effects and urgencies: from text to a tree.
// It is parsed here because its numbers carry units and clock times, and a fault must name its place in the scenario.
import { refuse, type Path } from '../input/input-error.ts';
import { LIMITS } from '../input/limits.ts';
import { isUnit, NUMBER, readClock, readQuantity } from '../input/quantity.ts';

export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type Operator = Comparison | 'and' | 'or' | '+' | '-' | '*' | '/' | '%';

/** An attribute of the agent, or with `owner`, of `self` or a named entity. */
export interface Reference {
  type: 'name';
  name: string;
  owner?: string;
}

/** `text` is how a part was worded, if that was in another language. */
export type Syntax = { text?: string } & (
  | Reference
  | { type: 'number' | 'clock'; value: number }
  | { type: 'truth'; value: boolean }
  | { type: 'label'; name: string }
  | { type: 'in'; place: string }
  | { type: 'not' | 'negate'; operand: Syntax }
  | { type: 'call'; name: string; operands: Syntax[] }
  | { type: 'binary'; operator: Operator; left: Syntax; right: Syntax }
);

export type Call = Extract<Syntax, { type: 'call' }>;

const CHANGES = ['=', '+=', '-=', '*=', '/='] as const;

export interface Assignment {
  target: Reference;
  operator: (typeof CHANGES)[number];
  value: Syntax;
}

interface Token {
  kind: 'clock' | 'number' | 'word' | 'quoted' | 'label' | 'symbol' | 'end';
  text: string;
  start: number;
  end: number;
}

const KINDS = ['clock', 'number', 'word', 'quoted', 'label', 'symbol'] as const;

const TOKEN = new RegExp(
  [
    String.raw`(\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m\b)?)`,
    String.raw`(${NUMBER}(?:%(?!\s*[\d(]))?)`,
    String.raw`([\p{L}_][\p{L}\p{M}\p{N}_]*)`,
    '`([^`]+)`',
    `['"‘“]([^'"’”]*)['"’”]`,
    String.raw`([-+*/=!<>]=|&&|\|\||[-+*/%=<>!(),.≤≥≠])`,
  ].join('|'),
  'iuy',
);

const SYNONYMS = new Map(
  Object.entries({ '&&': 'and', '||': 'or', '!': 'not', '=': '==', mod: '%', '≤': '<=', '≥': '>=', '≠': '!=' }),
);

export const COMPARISONS: readonly string[] = ['==', '!=', '<', '<=', '>', '>='];

/** From the loosest binding to the tightest. */
const LEVELS: readonly (readonly string[])[] = [['or'], ['and'], COMPARISONS, ['+', '-'], ['*', '/', '%']];

class Parser {
  private token: Token;
  private depth = 0;
  /** How many chains of comparisons have been read. */
  private chains = 0;

  constructor(
    private readonly text: string,
    private readonly path: Path,
  ) {
    if (text.length > LIMITS.expressionLength) {
      refuse(path, `an expression may be at most ${LIMITS.expressionLength} characters long`);
    }
    this.token = this.scan(0);
  }

  wholeExpression(): Syntax {
    const syntax = this.binary(0);
    if (this.token.kind !== 'end') this.expected('an operator or the end');
    return syntax;
  }

  assignment(): Assignment {
    const target = this.reference();
    if (this.token.kind === 'end') return { target, operator: '=', value: { type: 'truth', value: true } };
    const operator = CHANGES.find((change) => change === this.token.text) ?? this.expected('=, +=, -=, *= or /=');
    this.take();
    return { target, operator, value: this.wholeExpression() };
  }

  private scan(from: number): Token {
    const start = this.text.length - this.text.slice(from).trimStart().length;
    if (start === this.text.length) return { kind: 'end', text: '', start, end: start };
    TOKEN.lastIndex = start;
    const match = TOKEN.exec(this.text) ?? this.fail(`cannot read "${this.text.slice(start)}"`);
    const group = KINDS.findIndex((_, i) => match[i + 1] !== undefined);
    return { kind: KINDS[group], text: match[group + 1], start, end: TOKEN.lastIndex };
  }

  private fail(message: string): never {
    return refuse(this.path, `${message} in "${this.text}"`);
  }

  private expected(what: string): never {
    return this.fail(`expected ${what} ${this.token.kind === 'end' ? 'at the end' : `before "${this.token.text}"`}`);
  }

  private take(): Token {
    const taken = this.token;
    this.token = this.scan(taken.end);
    return taken;
  }

  /** The next token as an operator or keyword, in its usual spelling. */
  private get sign(): string {
    if (this.token.kind !== 'symbol' && this.token.kind !== 'word') return '';
    const lower = this.token.text.toLowerCase();
    return SYNONYMS.get(lower) ?? lower;
  }

  private skip(sign: string): boolean {
    const found = this.sign === sign;
    if (found) this.take();
    return found;
  }

  private nested(read: () => Syntax): Syntax {
    if (++this.depth > LIMITS.nesting) this.fail(`nesting deeper than ${LIMITS.nesting}`);
    const syntax = read();
    this.depth--;
    return syntax;
  }

  private binary(level: number): Syntax {
    if (level === LEVELS.length) return this.operand();
    if (LEVELS[level] === COMPARISONS) return this.comparison(level);
    let left = this.binary(level + 1);
    while (LEVELS[level].includes(this.sign))
      left = { type: 'binary', operator: this.operator(), left, right: this.binary(level + 1) };
    return left;
  }

  private operator(): Operator {
    const { sign } = this;
    this.take();
    return sign as Operator;
  }

  /** `a < b < c` means what it does on paper. That reads `b` twice, so chains within `b` would double the work each. */
  private comparison(level: number): Syntax {
    if (this.skip('not')) return { type: 'not', operand: this.nested(() => this.comparison(level)) };
    let left = this.binary(level + 1);
    const links: Syntax[] = [];
    while (COMPARISONS.includes(this.sign)) {
      const [operator, chainsBefore] = [this.operator(), this.chains];
      const right = this.binary(level + 1);
      if (this.chains > chainsBefore && COMPARISONS.includes(this.sign))
        this.fail('a chain of comparisons cannot stand in the middle of another');
      links.push({ type: 'binary', operator, left, right });
      left = right;
    }
    if (links.length > 1) this.chains++;
    return links.length === 0
      ? left
      : links.reduce((all, link) => ({ type: 'binary', operator: 'and', left: all, right: link }));
  }

  private operand(): Syntax {
    if (this.skip('-')) return { type: 'negate', operand: this.nested(() => this.operand()) };
    if (this.skip('(')) return this.closed(this.nested(() => this.binary(0)));
    if (this.skip('true')) return { type: 'truth', value: true };
    if (this.skip('false')) return { type: 'truth', value: false };
    const { kind, text } = this.token;
    if (kind === 'number') return this.quantity();
    if (kind === 'clock' || kind === 'label') {
      this.take();
      const value = readClock(text);
      if (value !== undefined) return { type: 'clock', value };
      return kind === 'label' ? { type: 'label', name: text } : this.fail(`${text} is not a time of day`);
    }
    const reference = this.reference();
    return reference.owner === undefined && this.sign === '(' ? this.call(reference.name.toLowerCase()) : reference;
  }

  private closed<T>(content: T): T {
    return this.skip(')') ? content : this.expected('")"');
  }

  private quantity(): Syntax {
    const isUnitWord = ({ kind, text }: Token): boolean => kind === 'word' && isUnit(text);
    let text = this.take().text;
    while (isUnitWord(this.token)) {
      text += ` ${this.take().text}`;
      if (this.token.kind === 'number') text += ` ${this.take().text}`;
    }
    // `12/min` is a rate, and `12 / min(a, b)` is not.
    const divisor = this.sign === '/' ? this.scan(this.token.end) : undefined;
    if (divisor && isUnitWord(divisor) && !/^[(.]$/.test(this.scan(divisor.end).text))
      text += this.take().text + this.take().text;
    return { type: 'number', value: readQuantity(text)?.value ?? this.fail(`cannot read "${text}" as a quantity`) };
  }

  private word(): string {
    const isName =
      this.token.kind === 'quoted' || (this.token.kind === 'word' && !['and', 'or', 'not'].includes(this.sign));
    return isName ? this.take().text : this.expected('a name or a value');
  }

  private reference(): Reference {
    const first = this.word();
    return this.skip('.') ? { type: 'name', owner: first, name: this.word() } : { type: 'name', name: first };
  }

  private call(name: string): Syntax {
    this.take();
    if (name === 'in') {
      // The name of a place may have spaces in it, with or without quotes.
      const words: string[] = [];
      const { start } = this.token;
      while (this.token.kind !== 'end' && this.sign !== ')') words.push(this.take().text);
      if (words.length === 0) this.expected('the name of an area or a kind');
      return this.closed({
        type: 'in',
        place: words.length === 1 ? words[0] : this.text.slice(start, this.token.start),
      });
    }
    const operands: Syntax[] = [];
    do operands.push(this.nested(() => this.binary(0)));
    while (this.skip(','));
    return this.closed({ type: 'call', name, operands });
  }
}

export const parseExpression = (text: string, path: Path): Syntax => new Parser(text, path).wholeExpression();

/** A bare name, such as `gone`, sets that attribute to true. */
export const parseAssignment = (text: string, path: Path): Assignment => new Parser(text, path).assignment();

/** Whether a want is a change, such as `hats += 1`, and not a condition. */
export const isChange = (text: string): boolean => /[-+]=/.test(text.replace(/`[^`]*`|'[^']*'|"[^"]*"/g, ''));
