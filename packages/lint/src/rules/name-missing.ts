import { basename, dirname } from 'node:path';
import { groupBy, lineAt } from '@memfleet/base/files';
import { isExcused, wordsFor } from '@memfleet/instructions';
import { contextOf, type Definition, type Fleet, hasClientState, SKILL_FILE } from '@memfleet/model';
import { Committed, type Problem, type Rule } from '../rule.ts';
import { type MissingName, namesFor } from '../shared/stale/names.ts';
import { adviceAmong } from '../shared/stale/nearest.ts';
import { surveyOf } from '../shared/stale/survey.ts';

const STAND_IN =
  /^(?:x|foo|bar|s|(?:name|type|agent)\d?|(?:my|your|some|example)[-_].*|.*[-_](?:name|type|id))$/i;

const DEFINITION =
  '---\nname: NAME\ndescription: Reads each change, and says what is wrong with it.\n---\nYou review.\n';

const asking = (name: string) => ({
  history: new Committed({ '.claude/agents/critic.md': DEFINITION.replace('NAME', 'critic') }),
  '.claude/agents/reviewer.md': DEFINITION.replace('NAME', 'reviewer'),
  'CLAUDE.md': `Before you commit, ask the \`${name}\` subagent.\n`,
});

export const nameMissing: Rule = {
  id: 'name-missing',
  summary: 'Instructions, a definition, a skill or a memory name a subagent or a skill that does not exist.',
  explanation:
    'A call to it fails. A warning if git shows that the repo once had it. Otherwise it may be in a home dir or a plugin: `subagent_type`, `@agent-x`, `Agent(x)` and `Skill(x)` are then info, and "the `x` skill" and `/x` raise nothing. Nor does a bare `x`, which counts only for a subagent, in a paragraph that speaks of subagents or names another, and not if a file or folder has that name. Case and separators make no difference. A subagent that is named by its file, and not by its `name:`, is a warning in a call and info in prose. `skill-unlisted` reports a name under `skills:`.',
  check: (_, fleet) => {
    const named = groupBy(surveyOf(fleet).names, ({ source, name }) => `${source.file}\0${name}`);
    return [...named.values()].flatMap((uses) => problemOf(fleet, uses) ?? []);
  },
  examples: () => ({ bad: asking('critic'), good: asking('reviewer') }),
};

function problemOf(fleet: Fleet, uses: MissingName[]): Problem | undefined {
  const { past } = surveyOf(fleet);
  const departureOf = ({ files }: MissingName) => files.map(past.departureOf).find(Boolean);
  const isPlainlyName = ({ form, name, renamed }: MissingName) =>
    renamed ? form !== 'bare' : form === 'call' && !STAND_IN.test(name) && !name.includes(':');
  const use = uses.find((one) => (departureOf(one) || isPlainlyName(one)) && !isExcused(one.source, one));
  if (!use) return undefined;
  const { source, name, kind, form, renamed, start } = use;
  const departure = departureOf(use);
  const contexts = source.agents.map((agent) => contextOf(fleet, agent));
  const isPreloaded = ({ path, preloads }: Definition) => path === source.file && preloads.includes(name);
  if (contexts.some(({ definitions }) => definitions.some(isPreloaded))) return undefined;
  // A plugin that is not installed here, as in CI, may provide that name now.
  const hasUnseenPlugins = contexts.some(
    ({ agent, settings }) =>
      !hasClientState(fleet, agent) && settings.files.some(({ data }) => data.enabledPlugins),
  );
  const isSure = (departure || (renamed && form === 'call')) && !hasUnseenPlugins;
  const existing = contexts.slice(0, 1).flatMap((context) => [...namesFor(context)[kind]]);
  const to = departure?.to;
  const newName =
    renamed?.name ?? (to && (basename(to) === SKILL_FILE ? basename(dirname(to)) : basename(to, '.md')));
  const fate = departure ? `was ${wordsFor(fleet, departure)}` : 'does not exist here';
  const why = renamed ? `. The one in ${basename(renamed.path)} is named "${renamed.name}"` : '';
  return {
    agents: source.agents,
    severity: isSure ? 'warning' : 'info',
    file: source.file,
    line: lineAt(source.text, start),
    subject: name,
    message: `This names the ${kind} "${name}", which ${fate}${why}.${isSure || renamed ? '' : ' A home dir or a plugin may have it.'}`,
    fix: newName && existing.includes(newName) ? `Write ${newName}` : adviceAmong(name, existing),
  };
}
