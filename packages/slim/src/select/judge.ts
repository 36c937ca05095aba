import { posix } from 'node:path';
import { holdsHardRule, type Section } from '@memfleet/instructions';
import type { Profile, Role } from './profile.ts';
import { namesAKind, type Reading } from './subjects.ts';
import { has, nameAsWord, words } from './words.ts';
import { HARMFUL, WORK, WORK_LABELS, type Work } from './work.ts';

/** The work that a role does not do. */
const NOT_ITS_WORK: Record<Role, Work[]> = {
  generalist: [],
  lead: [],
  reviewer: [],
  tester: ['release', 'changelog', 'interface'],
  operator: ['interface'],
  writer: ['release', 'testing', 'code', 'database'],
  designer: ['release', 'testing', 'dependencies', 'database', 'backend'],
  researcher: ['git', 'release', 'changelog', 'commands', 'testing', 'code', 'dependencies', 'interface'],
};
const SHELL_WORK: Work[] = ['git', 'release', 'commands'];
const TENDS_THE_SET_UP = words('(?:claude|agents)\\.md, \\.claude\\b, skills\\b, sub-?agents\\b');
const WRITES_COMMITS = words('commit, pull requests?, prs?\\b', 'コミット, 提交, 커밋');
/** A history reports many rules, so only a line that opens with one counts there. */
const ORDER = /^[^\p{L}\p{N}]*(?:never|do not|don['’]t|always|(?:all|every|you) [^.]{0,60}must)\b/iu;
const BANS_RUNNING =
  /\b(?:never|do not|don['’]t|must not)\W+(?:\w+ )?(?:run|execute|deploy|publish|migrate)\b/i;
const OTHER_SIDE: Partial<Record<Work, Work>> = { frontend: 'backend', backend: 'frontend' };
const KIND_LABELS = {
  steering: 'for the main agent',
  'set-up': 'about skills, and it has none',
  mcp: 'about MCP tools, and it has none',
  record: 'a long tree or history',
};

/** Why a section is plainly not for a subagent. Undefined if it may be. */
export function whyNotFor(
  profile: Profile,
  section: Section,
  { kind, work, hasOtherRule, rules, addressees }: Reading,
): string | undefined {
  if (kind === 'record') return rules.some((rule) => ORDER.test(rule)) ? undefined : KIND_LABELS.record;
  if (profile.role === 'lead' || addressees.includes(profile.name.toLowerCase())) return undefined;
  const mayUse =
    hasOtherRule ||
    sharesTopic(profile, section) ||
    has(profile.summary, TENDS_THE_SET_UP) ||
    (kind === 'set-up' && profile.hasSkills) ||
    (kind === 'mcp' && profile.mayHaveMcp);
  if (kind && !mayUse) return KIND_LABELS[kind];
  if (describesOtherCode(profile, section)) return 'about code that it does not work on';
  const guardsAgainstHarm =
    profile.canRun &&
    !work.includes('interface') &&
    holdsHardRule(section) &&
    (has(section.text, HARMFUL) || BANS_RUNNING.test(section.text));
  const [first] = work;
  if (!first || guardsAgainstHarm || work.some((one) => mayDo(profile, one))) return undefined;
  // A rule under a heading such as "Git" may be about something else, and then any subagent that can act needs it.
  const hasOtherSubject = rules.some((rule) => !work.some((one) => has(rule, WORK[one])));
  if (hasOtherSubject && (profile.canEdit || profile.canRun)) return undefined;
  return `about ${WORK_LABELS[first]}, which is not its work`;
}

/** Whether the definition mentions the section's heading. A generic heading such as "Agents" does not count. */
function sharesTopic({ text }: Profile, { headings }: Section): boolean {
  const topic = headings.at(-1)?.replace(/^the\s+/i, '') ?? '';
  return topic.length > 3 && !namesAKind(topic) && new RegExp(nameAsWord(topic), 'i').test(text);
}

/** Tools tell only what a subagent cannot do: a reviewer with no Edit still needs the rules for code. */
function mayDo({ role, summary, text, canRun, canEdit, name }: Profile, work: Work): boolean {
  if (has(summary, WORK[work])) return true;
  const otherSide = OTHER_SIDE[work];
  if (otherSide && has(name, WORK[otherSide])) return false;
  if (work === 'git' && !canEdit && ['reviewer', 'tester', 'researcher'].includes(role))
    return has(text, WRITES_COMMITS);
  const lacksShell = SHELL_WORK.includes(work) && !canRun && (role !== 'writer' || work === 'git');
  return has(text, WORK[work]) || !(lacksShell || NOT_ITS_WORK[role].includes(work));
}

/** A document that is imported from among the sources is about the code beside it. */
function describesOtherCode({ role, text }: Profile, { file }: Section): boolean {
  const dir = posix.dirname(file);
  const isAmongSources =
    /(?:^|\/)(?:src|lib|app|pkg|internal)\/./.test(dir) && !/(?:^|\/)(?:\.|docs?\b)/.test(dir);
  const isNamed = text.toLowerCase().includes(posix.basename(dir).toLowerCase());
  return isAmongSources && !isNamed && ['designer', 'researcher', 'operator'].includes(role);
}
