// The README and the docs, as a Markdown reader sees them.
import { readdirSync, readFileSync } from 'node:fs';
import { slug } from 'github-slugger';
import { marked } from 'marked';

function read(path) {
  const text = readFileSync(path, 'utf8');
  const page = { path, text, blocks: [], links: [], anchors: [], spans: [] };
  let lead = '';
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === 'paragraph') lead = token.text;
    if (token.type === 'heading') page.anchors.push(slug(token.tokens.map((part) => part.text).join('')));
    if (token.type === 'link' || token.type === 'image') page.links.push(token.href);
    if (token.type === 'codespan') page.spans.push(token.text);
    if (token.type === 'code') {
      const file = /Save this as `([^`]+)`/.exec(lead.replaceAll('\n', ' '))?.[1];
      page.blocks.push({ language: token.lang, text: `${token.text}\n`, file });
      lead = '';
    }
  });
  return page;
}

const docs = readdirSync('docs', { recursive: true }).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

/** A block has a `file` if the paragraph before it says "Save this as `NAME`". */
export const pages = ['README.md', 'CHANGELOG.md', 'examples/README.md', ...docs].map(read);
