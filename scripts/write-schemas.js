// Writes the JSON Schemas for editors. Each key is described by its doc comment, which the engine's bundle need not carry.
import { writeFileSync } from 'node:fs';
import ts from 'typescript';
import { importSource } from './import-source.js';

/** The source of some schemas, in which each key that has a doc comment is given it as its description. */
function described(source, file) {
  const edits = [];
  const visit = (node) => {
    const comment = ts.isObjectLiteralExpression(node.parent ?? node) && node.jsDoc?.at(-1).comment;
    if (comment && (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node))) {
      const description = JSON.stringify(comment.replace(/\s+/g, ' '));
      const value = node.initializer ? '' : `: ${node.name.text}`;
      edits.push([node.end, `${value}.check(describeKey(${description}))`]);
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest, true));
  const edited = edits
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, more]) => text.slice(0, at) + more + text.slice(at), source);
  return `import { describe as describeKey } from 'zod/mini';\n${edited}`;
}

const plugin = {
  name: 'describe-keys',
  transform: (source, file) => (/\bfields\(\{/.test(source) ? described(source, file) : undefined),
};

const { jsonSchemas } = await importSource('schemas', ['engine/scenario/json-schema.ts'], [plugin]);
for (const [name, schema] of Object.entries(jsonSchemas())) {
  writeFileSync(`dist/${name}.schema.json`, `${JSON.stringify(schema, null, 1)}\n`);
}
