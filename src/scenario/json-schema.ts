// JSON Schemas for editors, which the build writes beside the code. They describe the usual spelling of each key.
import * as z from 'zod';
import { profile } from '../crowd/schema.ts';
import { world } from '../world/schema.ts';
import { scenario } from './schema.ts';

const jsonSchemaOf = (schema: z.ZodType, title: string): z.core.JSONSchema.BaseSchema => ({
  title: `Throngway ${title}`,
  ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' }),
});

export function jsonSchemas(): Record<string, object> {
  const whole = jsonSchemaOf(scenario, 'scenario');
  const inPlace = whole.properties!.world as z.core.JSONSchema.BaseSchema;
  whole.properties!.world = { anyOf: [{ type: 'string', description: 'A world file beside the scenario' }, inPlace] };
  return { scenario: whole, world: jsonSchemaOf(world, 'world'), profile: jsonSchemaOf(profile, 'profile') };
}
