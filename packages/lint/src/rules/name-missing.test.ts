import { commit, createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { lint } from '../lint.ts';
import { fleetWithGit } from '../testing.ts';

const definition = (name: string, more = '') =>
  `---\nname: ${name}\ndescription: Reads each change with care, and says what is wrong with it.\n${more}---\nWork.\n`;
const SKILL = '---\ndescription: Ships.\n---\nShip it.\n';

const sandbox = createSandbox();
const OLD = {
  '.claude/agents/critic.md': definition('critic'),
  '.claude/agents/qa/prober.md': '---\nname: prober\ndescription: Probes.\n---\n',
  '.claude/skills/ship/SKILL.md': SKILL,
  '.claude/commands/ops/page.md': 'Page someone.',
  '.claude/commands/review.md': 'Review it.',
  '.claude/commands/mine.md': 'It is personal.',
};
commit(sandbox, OLD);
commit(
  sandbox,
  {
    '.claude/agents/judge.md': definition('judge'),
    '.claude/agents/qa/tester.md':
      '---\nname: checker\ndescription: Runs each test, and says which fail.\n---\nRun them all.\n',
    '.claude/skills/release/SKILL.md': SKILL,
    '~/.claude/commands/mine.md': 'x',
  },
  ['.claude'],
);
const findingsFor = async (text: string) => {
  sandbox.write({ 'CLAUDE.md': text });
  return (await lint(fleetWithGit(sandbox))).findings;
};

it.each([
  ['Ask the `critic` subagent, or @agent-critic.', 'critic', 'judge'],
  ['Pass `subagent_type: "critic"`.', 'critic', 'judge'],
  ['Allow `Agent(Explore, critic)`.', 'critic', 'judge'],
  ['Delegate reviews to `critic`.', 'critic', 'judge'],
  [
    '| 作業 | 担当 |\r\n|---|---|\r\n| 調査 | `general-purpose` |\r\n| 確認 | **critic** |',
    'critic',
    'judge',
  ],
  ['Ask @agent-tester.', 'tester', 'checker'],
  ['Use the `ship` skill.', 'ship', 'release'],
  ['Run /ship.', 'ship', 'release'],
])('gives the new name for %j, which cures it', async (text, old, now) => {
  expect(await findingsFor(text)).toMatchObject([
    { rule: 'name-missing', severity: 'warning', fix: `Write ${now}` },
  ]);
  expect(await findingsFor(text.replaceAll(old, now))).toEqual([]);
});

it.each([
  ['Run `/ops:page`.', ['warning']],
  ['Ask the `prober` agent.', ['warning']],
  ['Ask the `tester` agent.', ['info']],
  ['Ask @agent-stranger.', ['info']],
  ['Run /review, /mine or /never, and the `never` skill. GET /ship is a route.', []],
  ['Pass subagent_type="general-purpose", subagent_type="my-agent" or subagent_type="kit:helper".', []],
  ['The `critic` subagent was removed.', []],
  ['Subagents run `lint`.\n\nThe table `critic` has the ratings.', []],
  ['See AGENTS.md for the table `critic`, and for the user-agent.', []],
  [
    `Delegate to ${Array.from({ length: 30 }, (_, at) => `\`a${at}\`, `).join('')}or \`critic\`.`,
    ['warning'],
  ],
])('judges %j: %j', async (text, severities) => {
  expect((await findingsFor(text)).map(({ severity }) => severity)).toEqual(severities);
});

it('knows a name in another case or with other separators, and a folder from a subagent', async () => {
  const other = createSandbox();
  commit(other, { '.claude/agents/web.md': definition('web'), 'web/index.html': '' });
  commit(
    other,
    {
      '.claude/agents/code-reviewer.md': '---\nname: Code Reviewer\ndescription: Reviews.\n---\n',
      'CLAUDE.md': 'Ask @agent-code-reviewer.\n\nAgents build in `web`.\n',
    },
    ['.claude'],
  );
  expect((await lint(fleetWithGit(other))).findings).toEqual([]);
});

it('leaves a name under skills: to the rule that has always reported it', async () => {
  sandbox.write({ '.claude/agents/a.md': `${definition('a', 'skills: ship\n')}Use the \`ship\` skill.\n` });
  expect(await findingsFor('Hello.')).toMatchObject([{ rule: 'skill-unlisted' }]);
});

it('is not sure where a plugin that it cannot see may have the name', async () => {
  sandbox.write({ '.claude/settings.json': { enabledPlugins: { 'kit@market': true } } });
  expect(await findingsFor('Run /ship.')).toContainEqual(
    expect.objectContaining({ rule: 'name-missing', severity: 'info' }),
  );
});
