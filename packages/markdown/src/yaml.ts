import { CORE_SCHEMA, load } from 'js-yaml';

/** The core schema has no dates, so a value stays the text that was written. */
export const parseYaml = (text: string): unknown => load(text, { schema: CORE_SCHEMA });
