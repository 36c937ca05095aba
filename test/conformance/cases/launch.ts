import { type Case, definition, git, hook, onStart, recent, skill } from '../case.ts';

const everywhere = {
  'CLAUDE.md': 'MK-project',
  'CLAUDE.local.md': 'MK-local',
  '~/.claude/CLAUDE.md': 'MK-user',
  '$MEMORY/MEMORY.md': 'MK-memory',
  '.claude/skills/a/SKILL.md': skill('MK-skill'),
  '~/.claude/agents/u.md': definition('u', 'MK-agent'),
  '.claude/settings.local.json': onStart('echo MK-hook'),
};
const added = {
  '../more/CLAUDE.md': 'MK-md',
  '../more/.claude/skills/a/SKILL.md': skill('MK-skill'),
  '../more/.claude/agents/w.md': definition('w', 'MK-agent'),
};
const committing = {
  prepare: (sandbox) => git(sandbox, 'commit', '--allow-empty', '-m', 'MK-git'),
} satisfies Partial<Case>;
const role = { '.claude/agents/w.md': definition('w', 'works', '', 'MK-role') };

export const LAUNCH_CASES: Case[] = recent([
  {
    name: 'appended text reaches only the main thread',
    files: { 'karo.md': 'MK-appended' },
    ...committing,
    agent: { appendSystemPromptFile: 'karo.md' },
    main: 'appended git',
    subagent: 'git',
  },
  {
    name: 'a replaced system prompt loses the git snapshot, and beats --agent',
    files: role,
    ...committing,
    agent: { systemPrompt: 'MK-own', agent: 'w' },
    main: 'own',
    subagent: 'git',
  },
  {
    name: '--agent loses it too',
    files: role,
    ...committing,
    agent: { agent: 'w' },
    main: 'role',
    subagent: 'git',
  },
  {
    name: 'with no setting source, only memory loads',
    files: everywhere,
    agent: { settingSources: [] },
    main: 'memory',
  },
  {
    name: 'the source "project"',
    files: everywhere,
    agent: { settingSources: ['project'] },
    main: 'memory project skill',
  },
  {
    name: 'the sources "user" and "local"',
    files: everywhere,
    agent: { settingSources: ['user', 'local'] },
    main: 'memory user agent local hook',
    subagent: 'memory user agent local',
  },
  {
    name: 'an added dir brings skills and subagents',
    files: added,
    agent: { addDirs: ['../more'] },
    main: 'skill agent',
  },
  {
    name: 'and its CLAUDE.md only with a variable',
    files: added,
    agent: { addDirs: ['../more'], env: { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1' } },
    main: 'skill agent md',
  },
  {
    name: 'a start hook with "if" never runs',
    files: { '.claude/settings.json': { hooks: { SessionStart: [hook('echo MK-no', {}, { if: 'Read' })] } } },
    main: '',
  },
  {
    name: "the root's local settings do not reach a subdirectory of a repo that is the home",
    files: { '.claude/settings.local.json': onStart('echo MK-no'), 'a/CLAUDE.md': 'MK-md' },
    dir: 'a',
    variables: ({ repo }) => ({ HOME: repo }),
    main: 'md',
  },
]);
