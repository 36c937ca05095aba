import { HOOK_CASES } from './hooks.ts';
import { IMPORT_CASES } from './imports.ts';
import { INSTRUCTION_CASES } from './instructions.ts';
import { MEMORY_CASES } from './memory.ts';
import { SETTINGS_CASES } from './settings.ts';
import { STYLE_CASES } from './styles.ts';

export const CASES = {
  instructions: INSTRUCTION_CASES,
  imports: IMPORT_CASES,
  settings: SETTINGS_CASES,
  memory: MEMORY_CASES,
  hooks: HOOK_CASES,
  styles: STYLE_CASES,
};
