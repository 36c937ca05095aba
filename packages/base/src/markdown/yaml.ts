import { jsYaml } from '../lazy/index.ts';

/** The core schema has no dates, so a value stays the text that was written. */
export const parseYaml = (text: string, { lastKeyWins = false } = {}): unknown =>
  jsYaml().load(text, { schema: jsYaml().CORE_SCHEMA, json: lastKeyWins });
