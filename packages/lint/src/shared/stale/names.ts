import { dirname, join } from 'node:path';
import { isInside, memoizeWeakly, unique, uniqueBy, unlessUnreadable } from '@memfleet/base/files';
import type { Span } from '@memfleet/base/markdown';
import { dirsOf, type Source } from '@memfleet/instructions';
import {
  type Agent,
  type AgentContext,
  contextOf,
  type Definition,
  type Fleet,
  SKILL_FILE,
} from '@memfleet/model';
import { BUILT_IN_SKILLS, BUILT_IN_SUBAGENTS, UNLISTED_BUILT_INS } from '@memfleet/model/claude-code';

/** A subagent or a skill that a text names, and that none of its readers has. */
export interface MissingName extends Span {
  source: Source;
  name: string;
  kind: 'subagent' | 'skill';
  /** `call` is the client's own syntax, `prose` may be about anything, and `bare` is only a word in code or bold. */
  form: 'call' | 'prose' | 'bare';
  /** The files that would define it in the repo. */
  files: string[];
  /** The subagent in one of those files, which has another name. */
  renamed?: Definition;
}

const NAME = String.raw`([A-Za-z][\w-]*(?::[\w-]+)*)`;
const pattern = (source: string) => new RegExp(source.replaceAll('NAME', NAME), 'dg');
/** Most texts lack a form's cue, which is much quicker to look for than its pattern if it starts with a rare char. */
const FORMS: [kind: MissingName['kind'], form: MissingName['form'], cue: string, names: RegExp][] = [
  [
    'subagent',
    'call',
    '_type',
    pattern(String.raw`subagent_type["'\x60]?(?: ?[:=] ?["'\x60]|: (?=[\w-]+[\x60,)\r\n]))NAME(?![\w<{$-])`),
  ],
  ['subagent', 'call', '@agent-', pattern(String.raw`@agent-NAME(?![\w<{$/-])`)],
  ['subagent', 'prose', 'gent', pattern(String.raw`(?:\x60|\*\*)NAME(?:\x60|\*\*) (?:sub-?)?agent\b`)],
  ['subagent', 'prose', 'gent `', pattern(String.raw`\b[Ss]ub-?agent \x60NAME\x60`)],
  ['skill', 'call', 'Skill(', pattern(String.raw`\bSkill\(["']?NAME["']?\)`)],
  ['skill', 'prose', 'kill', pattern(String.raw`(?:\x60|\*\*)NAME(?:\x60|\*\*) skill\b`)],
  ['skill', 'prose', 'kill `', pattern(String.raw`\b[Ss]kill \x60NAME\x60`)],
  [
    'skill',
    'prose',
    '/',
    pattern(String.raw`/(?<=(?:^|[\s\x60(*"])/)(?<!(?:GET|POST|PUT|PATCH|DELETE|cd) /)NAME(?![\w/-]|\.\w)`),
  ],
];
const AGENT_CALL = /\b(?:Agent|Task)\(((?:["']?[\w:-]+["']?(?:, *)?)+)\)/g;
const BLOCK = /(?:.+\r?\n?)+/g;
const BARE = /(?:`|\*\*)([a-z][a-z\d-]*[a-z\d])(?=`|\*\*)/g;
const OF_SUBAGENTS = /(?<!user.)agents?\b(?!\.md)|delegat|spawn/i;

/** The names that an agent can call. */
export const namesFor = memoizeWeakly(({ definitions, skills }: AgentContext) => ({
  subagent: new Set([...definitions.map(({ name }) => name), ...BUILT_IN_SUBAGENTS]),
  skill: new Set([
    ...skills.flatMap(({ name, alias }) => [name, alias ?? name]),
    ...BUILT_IN_SKILLS.map(({ name }) => name),
  ]),
}));

/** The client finds "Code Reviewer" for `code-reviewer`. */
const folded = (name: string) => name.toLowerCase().replace(/[\s_-]+/g, '-');

/** Every name that counts as known. Prose may call a skill an agent, or leave out a plugin's prefix. */
const knownTo = memoizeWeakly((context: AgentContext) => {
  const { subagent, skill } = namesFor(context);
  const all = [...subagent, ...skill, ...UNLISTED_BUILT_INS];
  return new Set(all.flatMap((name) => [name, name.slice(name.lastIndexOf(':') + 1)]).map(folded));
});

export function missingNamesIn(fleet: Fleet, source: Source): MissingName[] {
  const { text, agents } = source;
  const { definitions } = contextOf(fleet, agents[0] as Agent);
  const folders = () =>
    unique(definitions.map(({ path }) => dirname(path))).filter((dir) => isInside(fleet.root, dir));
  const found: MissingName[] = [];
  const add = (kind: MissingName['kind'], form: MissingName['form'], name: string, start: number) => {
    if (agents.some((agent) => knownTo(contextOf(fleet, agent)).has(folded(name)))) return;
    const path = name.replaceAll(':', '/');
    const inEachDir = (...names: string[]) =>
      dirsOf(fleet, source).flatMap((dir) => names.map((one) => join(dir, '.claude', one)));
    const files =
      kind === 'subagent'
        ? unique([...inEachDir(`agents/${path}.md`), ...folders().map((dir) => join(dir, `${path}.md`))])
        : inEachDir(`skills/${path}/${SKILL_FILE}`, `commands/${path}.md`);
    const renamed = definitions.find((one) => files.includes(one.path));
    // If the file exists, the name is not missing: other rules report a file that does not load, and a subfolder's file
    // loads later.
    if (renamed || !files.some((one) => unlessUnreadable(() => fleet.files.stat(one))))
      found.push({ source, name, kind, form, files, renamed, start, end: start + name.length });
  };

  for (const [kind, form, cue, names] of FORMS)
    for (const { 1: name = '', indices } of text.includes(cue) ? text.matchAll(names) : [])
      add(kind, form, name, indices?.[1]?.[0] ?? 0);
  const calls = text.includes('Agent(') || text.includes('Task(') ? text.matchAll(AGENT_CALL) : [];
  for (const { 0: call, 1: list = '', index } of calls)
    for (const name of list.matchAll(/[\w:-]+/g))
      add('subagent', 'call', name[0], index + call.indexOf('(') + 1 + name.index);
  const taken = new Set(found.map(({ start }) => start));
  // A subagent is often named after the folder that it works on.
  const isPath = (name: string) =>
    dirsOf(fleet, source).some((dir) => unlessUnreadable(() => fleet.files.stat(join(dir, name))));
  // A memory's bare name mostly says who did something.
  for (const { name, start } of source.store ? [] : bareNamesIn(fleet, source))
    if (!taken.has(start) && !isPath(name)) add('subagent', 'bare', name, start);
  return found;
}

/** Words in code or bold, in a paragraph, list or table that speaks of subagents or names one in the same way. */
function bareNamesIn(fleet: Fleet, { text, agents }: Source): { name: string; start: number }[] {
  const isSubagent = ({ name }: { name: string }) =>
    agents.some((agent) => namesFor(contextOf(fleet, agent)).subagent.has(name));
  return [...text.matchAll(BLOCK)].flatMap(({ 0: block, index: at }) => {
    const names = [...block.matchAll(BARE)].map(({ 0: whole, 1: name = '', index }) => ({
      name,
      start: at + index + whole.length - name.length,
    }));
    return names.length > 0 && (OF_SUBAGENTS.test(block) || names.some(isSubagent))
      ? uniqueBy(names, ({ name }) => name)
      : [];
  });
}
