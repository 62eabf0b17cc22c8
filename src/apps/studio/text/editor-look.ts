// The text editors' colours, which follow the page's theme.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

export const EDITOR_LOOK = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
      { tag: [tags.string, tags.labelName], color: 'var(--door)' },
      { tag: [tags.separator, tags.punctuation], color: 'var(--muted)' },
    ]),
  ),
  EditorView.theme({
    '&': { height: '100%', fontSize: '12px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
    '.cm-content': { caretColor: 'var(--ink)' },
    '.cm-lineWrapping .cm-line': { paddingLeft: 'calc(8ch + 6px)', textIndent: '-8ch' },
    '.cm-placeholder': { color: 'var(--muted)' },
    '.cm-gutters': {
      background: 'var(--card)',
      color: 'var(--muted)',
      border: 'none',
      fontSize: '10.5px',
      lineHeight: '19.2px',
    },
    '.cm-activeLine': { background: 'var(--tint)' },
    '.cm-tooltip': {
      background: 'var(--card)',
      border: '1px solid var(--rule)',
      borderRadius: '8px',
      boxShadow: 'var(--shadow)',
      overflow: 'hidden',
    },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '4px 10px' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
      background: 'var(--accent)',
      color: 'var(--card)',
    },
  }),
];
