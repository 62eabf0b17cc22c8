import { Composer, isAlias, isMap, isScalar, isSeq, Lexer, Parser } from 'yaml';
import type { Alias, CST, ErrorCode, ParsedNode, YAMLMap } from 'yaml';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { unknownName } from '../../engine/core/input/names.ts';
import { refuseAt, type Place, type Source } from './source.ts';
import { addEntry, rowsOf, TOO_DEEP, type Scalar, type Tree } from './tree.ts';

/** Aliases may repeat about as many values as the largest file could spell out. */
const MOST_REPEATED = LIMITS.fileBytes / 16;

const CAUSES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'YAML is indented with spaces, not tabs',
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation here and on the next line, and put text that holds ": " in quotes',
  MULTILINE_IMPLICIT_KEY: 'expected "key: value", with a space after the colon',
};

/** The syntax tree, refused as soon as it is too deep. */
function* tokensOf(source: Source): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source.text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting + 2) refuseAt({ source, offset: parser.offset - lexeme.length }, TOO_DEEP);
  }
  yield* parser.end();
}

/** Turns nodes into a tree, with aliases and merge keys written out. */
class Expansion {
  private readonly anchors = new Map<string, ParsedNode>();
  private readonly targets = new Map<Alias, ParsedNode>();
  private aliases = 0;
  private repeated = 0;

  constructor(private readonly source: Source) {}

  /** `within` is the place of the outermost alias that led here. */
  treeOf(node: ParsedNode | null, parent: Place, depth: number, within?: Place): Tree {
    if (!node) return { ...parent, content: null };
    const place = { source: this.source, offset: node.range[0] };
    if (depth > LIMITS.nesting) refuseAt(within ?? place, within ? `${TOO_DEEP}; does it contain itself?` : TOO_DEEP);
    if (within && ++this.repeated > MOST_REPEATED) refuseAt(within, `aliases repeat over ${MOST_REPEATED} values`);
    if (isAlias(node)) return this.treeOf(this.targetOf(node, place, within), place, depth, within ?? place);
    if (node.anchor && !within) this.anchors.set(node.anchor, node);
    if (isMap(node)) return { ...place, content: this.entriesOf(node, place, depth, within) };
    if (!isSeq(node)) return { ...place, content: node.value as Scalar };
    return { ...place, content: node.items.map((item) => this.treeOf(item as ParsedNode, place, depth + 1, within)) };
  }

  private targetOf(alias: Alias, place: Place, within?: Place): ParsedNode {
    if (++this.aliases > LIMITS.yamlAliases)
      refuseAt(within ?? place, `too many aliases: the most is ${LIMITS.yamlAliases}`);
    const target = this.targets.get(alias) ?? this.anchors.get(alias.source);
    if (!target) refuseAt(place, unknownName('anchor', alias.source, this.anchors.keys()));
    this.targets.set(alias, target);
    return target;
  }

  private entriesOf(map: YAMLMap.Parsed, place: Place, depth: number, within?: Place): Map<string, Tree> {
    const own = new Map<string, Tree>();
    const merged = new Map<string, Tree>();
    for (const pair of map.items) {
      const key = this.treeOf(pair.key, place, depth + 1, within);
      if (key.content instanceof Object) refuseAt(key, 'a key must be a word, not a list or more keys');
      const name = isScalar(pair.key) ? String(pair.key.source) : String(key.content);
      const value = this.treeOf(pair.value, key, depth + 1, within);
      if (name !== '<<') addEntry(own, name, key, value);
      for (const { content } of name === '<<' ? rowsOf(value) : []) {
        if (!(content instanceof Map)) refuseAt(key, '<< merges keys and values, as in <<: *name');
        for (const [inherited, tree] of content) if (!merged.has(inherited)) merged.set(inherited, tree);
      }
    }
    return merged.size > 0 ? new Map([...merged, ...own]) : own;
  }
}

export function readYaml(source: Source): Tree {
  const composer = new Composer({ uniqueKeys: false, schema: 'core', resolveKnownTags: false });
  const start = { source, offset: 0 };
  let root: Tree = { ...start, content: null };
  for (const document of composer.compose(tokensOf(source), true, source.text.length)) {
    // An unknown tag is only a warning to YAML, but it would drop the first word of `!open and busy` unseen.
    const tag = document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (tag) refuseAt({ source, offset: tag.pos[0] }, 'put text that starts with ! in quotes');
    for (const { code, message, pos } of document.errors) {
      const hardSpace = source.text.slice(pos[0], pos[1] + 1).indexOf('\u00a0');
      if (hardSpace >= 0)
        refuseAt({ source, offset: pos[0] + hardSpace }, 'this is a no-break space: type a plain one');
      refuseAt(
        { source, offset: pos[0] },
        CAUSES[code] ?? message.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()),
      );
    }
    const tree = new Expansion(source).treeOf(document.contents, start, 0);
    if (tree.content === null) continue;
    if (root.content !== null) refuseAt(tree, 'a file holds one document, and --- has begun a second');
    root = tree;
  }
  return root;
}
