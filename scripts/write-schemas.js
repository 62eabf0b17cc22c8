import { writeFileSync } from 'node:fs';
import { jsonSchemas } from '../dist/json-schema.js';

for (const [name, schema] of Object.entries(jsonSchemas())) {
  writeFileSync(`dist/${name}.schema.json`, `${JSON.stringify(schema, null, 1)}\n`);
}
