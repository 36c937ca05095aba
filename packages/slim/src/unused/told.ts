import { recordOf, withWordsApart } from '@memfleet/base/files';
import { callableSkills, definitionBlocks, subagentTypes } from '@memfleet/model';
import { withoutBrief } from '@memfleet/model/hook-script';
import { mcpKey } from '@memfleet/model/transcripts';
import type { Caller } from './subagents.ts';

/** Words that ask for a part without naming a skill, a subagent or a server. */
const WORDS: Record<string, RegExp> = {
  skills: /\bskills?\b|スキル|技能|스킬/i,
  agents:
    /\b(?:delegat|spawn(?!ed)|dispatch|sub-?agents|subagent_type)|\b(?:use|launch|start|call|ask|invoke)\b[^.\n]{0,40}agents?\b|\b(?:agent|task)(?:\W+tool|\(|`)|サブエージェント|委[任譲派]|子代理|위임/i,
  memory: /\bmemor(?:y|ies)\b|\bremember (?:what|across|between)|メモリ|記憶|记忆|메모리/i,
};
const ANY_SERVER = /\bMCP (?:tools|servers)\b/i;

const spaced = (text: string) =>
  ` ${withWordsApart(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;

/** Whether its definition, or a skill that it starts with, may be telling it to use the part. In doubt, it is. */
export function isToldToUse({ context, definition }: Caller, part: string, tools: string[]): boolean {
  const own = withoutBrief(definition.prompt);
  if ((WORDS[part] ?? ANY_SERVER).test(own)) return true;
  const preloaded = definitionBlocks(context, definition).filter(
    ({ channel }) => channel === 'preloaded-skill',
  );
  const text = [own, ...preloaded.map((block) => block.text ?? '')].join('\n');
  const words = spaced(text);
  const isNamed = (name: string) => words.includes(spaced(name));
  // Built-in skills and tools have names such as "run" and "search", so a plain word counts only after a backtick or a
  // slash.
  const isCited = (name: string) =>
    /^[a-z]+$/i.test(name) ? new RegExp(`(?:\`|(?<!\\w)/)${name}\\b`).test(text) : isNamed(name);

  if (part === 'memory') return text.includes('agent-memory');
  if (part === 'skills') {
    const skills = callableSkills(context);
    const names = skills.own.flatMap(({ name, alias }) =>
      definition.preloads.includes(name) ? [] : [name.replace(/.*:/, ''), alias ?? name],
    );
    return names.some(isNamed) || skills.builtIn.some(({ name }) => isCited(name));
  }
  if (part === 'agents') {
    const isDefined = (type: string) => context.definitions.some(({ name }) => name === type);
    const others = subagentTypes(context).filter((type) => type !== definition.name);
    return (
      others.some((type) => (isDefined(type) ? isNamed(type.replace(/.*:/, '')) : isCited(type))) ||
      (definition.tools.allowed ?? []).some((rule) => /^(?:Agent|Task)\(/.test(rule))
    );
  }
  const server = part.slice('mcp:'.length);
  const declared = [definition.fields.mcpServers]
    .flat()
    .flatMap((entry) => (typeof entry === 'string' ? entry : Object.keys(recordOf(entry))));
  return (
    declared.map(mcpKey).includes(server) ||
    isNamed(server.replace(/^(?:plugin_[^_]+|claude_ai)_/, '')) ||
    tools.some((tool) => isCited(tool.slice(`mcp__${server}__`.length)))
  );
}
