import { HOOK_CASES } from './hooks.ts';
import { IMPORT_CASES } from './imports.ts';
import { INSTRUCTION_CASES } from './instructions.ts';
import { LAUNCH_CASES } from './launch.ts';
import { MEMORY_CASES } from './memory.ts';
import { PLUGIN_CASES } from './plugins.ts';
import { SETTINGS_CASES } from './settings.ts';
import { SKILL_CASES } from './skills.ts';
import { STYLE_CASES } from './styles.ts';
import { SUBAGENT_CASES } from './subagents.ts';

export const CASES = {
  instructions: INSTRUCTION_CASES,
  imports: IMPORT_CASES,
  settings: SETTINGS_CASES,
  memory: MEMORY_CASES,
  hooks: HOOK_CASES,
  styles: STYLE_CASES,
  skills: SKILL_CASES,
  subagents: SUBAGENT_CASES,
  plugins: PLUGIN_CASES,
  launch: LAUNCH_CASES,
};
