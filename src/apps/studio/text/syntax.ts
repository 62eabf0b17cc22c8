// Where each value stands in a text, in the same terms for YAML and JSON.

/** Offsets into the text. */
export interface Range {
  start: number;
  end: number;
}

export interface SyntaxNode extends Range {
  type: 'record' | 'list' | 'other';
  /** Whether it is written between brackets, and not by indentation. */
  isFlow: boolean;
  items: SyntaxItem[];
  /** Only if aliases stand for it. Gives a text that says the same, in which none does. */
  unshared?(): string;
}

/** An entry of a record, or a row of a list. */
export interface SyntaxItem extends Range {
  key: string | number;
  keyEnd: number;
  /** Just past its colon or its dash. */
  headEnd: number;
  /** Nothing if the value is left empty. */
  node?: SyntaxNode;
}

export interface Syntax {
  text: string;
  /** Undefined if the text cannot be read. */
  data: unknown;
  root?: SyntaxNode;
  comments(): Range[];
  /** A value as it is written between brackets, where its line has this indentation. */
  inline(value: unknown, indent: string): string;
  keyText(key: string): string;
}
