import { textsOf } from '@memfleet/base/files';
import { type Fields, namesIn } from './fields.ts';
import type { Settings } from './settings.ts';

/** A definition's tools, each as it is written: `Read`, or `Agent(a, b)`. */
export interface Tools {
  /** Undefined if every tool is allowed. */
  allowed: string[] | undefined;
  disallowed: string[];
}

export function toolsIn({ tools, disallowedTools }: Fields): Tools {
  const allowed = namesIn(tools);
  const isAll = tools === undefined || allowed.includes('*');
  return { allowed: isAll ? undefined : allowed, disallowed: namesIn(disallowedTools) };
}

/** `Task` is the Agent tool's older name. */
const toolOf = (rule: string) => rule.replace(/\(.*/s, '').replace(/^Task$/, 'Agent');

/** `mcp__server` stands for each tool of that server. */
const covers = (rule: string, tool: string): boolean =>
  toolOf(rule) === tool || (rule.startsWith('mcp__') && tool.startsWith(`${rule.replace(/__\*$/, '')}__`));

export const allows = ({ allowed, disallowed }: Tools, tool: string): boolean =>
  (allowed?.some((rule) => covers(rule, tool)) ?? true) && !disallowed.some((rule) => covers(rule, tool));

export const deniedRules = ({ files }: Pick<Settings, 'files'>): string[] =>
  files.flatMap(({ data }) => textsOf(data.permissions?.deny));

/** Only a rule without parentheses takes a tool away. */
export const isDenied = (settings: Settings, tool: string): boolean =>
  deniedRules(settings).some((rule) => !rule.includes('(') && covers(rule, tool));

/** The subagent types that rules such as `Agent(a, b)` name. */
export const subagentsNamedIn = (rules: string[]): string[] =>
  rules
    .filter((rule) => toolOf(rule) === 'Agent')
    .flatMap((rule) => /\((.*)\)/s.exec(rule)?.[1]?.split(',') ?? [])
    .map((name) => name.trim());

export const deniedSubagents = (settings: Settings): string[] => subagentsNamedIn(deniedRules(settings));
