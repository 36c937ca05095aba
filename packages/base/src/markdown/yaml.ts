import { jsYaml } from '../lazy/index.ts';
import { plainFieldsIn } from './plain-fields.ts';

/** The core schema has no dates, so a value stays the text that was written. */
export const parseYaml = (text: string, { lastKeyWins = false } = {}): unknown =>
  plainFieldsIn(text) ?? jsYaml().load(text, { schema: jsYaml().CORE_SCHEMA, json: lastKeyWins });
