// JSON Schemas for editors, which the build writes beside the code. They describe the usual spelling of each key.
import * as z from 'zod/mini';
import { profile } from '../agents/schema.ts';
import { world } from '../world/schema.ts';
import { scenario } from './schema.ts';

type Schema = z.core.JSONSchema.BaseSchema;

function stateDefault({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: Schema }): void {
  const { def } = zodSchema._zod;
  if (def.type === 'default' && typeof def.defaultValue !== 'object') jsonSchema.default = def.defaultValue;
}

const jsonSchemaOf = (schema: z.ZodMiniType, title: string): Schema => ({
  title: `Throngway ${title}`,
  ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any', override: stateDefault }),
});

/** Loading takes this key out of a world, so the engine's own schema lacks it. */
const lexicon: Schema = {
  type: 'object',
  description: 'The `modules`, `database` and `verbnet` from which objects with only a name get their kinds.',
  properties: { modules: { type: 'string' }, database: { type: 'string' }, verbnet: { type: 'string' } },
  additionalProperties: false,
};

/** Loading takes this one out too. */
const plan: Schema = {
  description: 'A floor plan that the world adds to: its file, or `{file}` with options for the import.',
  anyOf: [{ type: 'string' }, { type: 'object', properties: { file: { type: 'string' } }, required: ['file'] }],
};

const withLexicon = (schema: Schema): Schema => ({ ...schema, properties: { ...schema.properties, lexicon, plan } });

export function jsonSchemas(): Record<string, object> {
  const whole = jsonSchemaOf(scenario, 'scenario');
  const inPlace = withLexicon(whole.properties!.world as Schema);
  whole.properties!.world = { anyOf: [{ type: 'string', description: 'A world file beside the scenario' }, inPlace] };
  whole.properties!.script = {
    type: 'string',
    description: 'A file with a GROUP script, whose groups join the crowds.',
  };
  return {
    scenario: whole,
    world: withLexicon(jsonSchemaOf(world, 'world')),
    profile: jsonSchemaOf(profile, 'profile'),
  };
}
