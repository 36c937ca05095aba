import type { Sandbox, Tree } from '@memfleet/sandbox';
import { type Case, definition, onStart, recent, sized, skill, trust } from '../case.ts';

const ROOT = '$CLAUDE_PLUGIN_ROOT';
export const pluginAt = (dir: string, manifest: object = {}, printed = 'MK-hook'): Tree => ({
  [`${dir}/.claude-plugin/plugin.json`]: { name: 'p', ...manifest },
  [`${dir}/skills/s/SKILL.md`]: skill('MK-skill', '', 'MK-body'),
  [`${dir}/skills/bare/SKILL.md`]: 'MK-no',
  [`${dir}/agents/w.md`]: definition('w', 'MK-agent', 'skills: s\ntools: Read', 'MK-prompt'),
  [`${dir}/hooks/hooks.json`]: onStart(`cat "${ROOT}/intro.md"`),
  [`${dir}/intro.md`]: printed,
  [`${dir}/CLAUDE.md`]: 'MK-no',
});
export const catalogueAt = (dir: string): Tree => ({
  [`${dir}/.claude-plugin/marketplace.json`]: {
    name: 'm',
    owner: { name: 'o' },
    plugins: [{ name: 'p', source: './p' }],
  },
});
const known = (source: object, installLocation: string): Tree => ({
  '~/.claude/plugins/known_marketplaces.json': {
    m: { source, installLocation, lastUpdated: '2026-01-01T00:00:00.000Z' },
  },
});
export const knownInPlace = ({ path }: Sandbox, dir: string): Tree =>
  known({ source: 'directory', path: path(dir) }, path(dir));
export const INSTALLED = '~/.claude/plugins/cache/m/p/1';
export const installed = ({ path }: Sandbox, record: object = { scope: 'user' }): Tree => ({
  ...known({ source: 'github', repo: 'o/m' }, path('~/.claude/plugins/marketplaces/m')),
  ...catalogueAt('~/.claude/plugins/marketplaces/m'),
  '~/.claude/plugins/installed_plugins.json': {
    version: 2,
    plugins: { 'p@m': [{ ...record, installPath: path(INSTALLED), version: '1' }] },
  },
});

const enabled = (value = true) => ({ enabledPlugins: { 'p@m': value } });
const inPlace = (sandbox: Sandbox) => ({
  ...catalogueAt('m'),
  ...pluginAt('m/p'),
  ...knownInPlace(sandbox, 'm'),
  '~/.claude/settings.json': enabled(),
});
const committed = ({ repo }: Sandbox) => ({
  ...catalogueAt('m'),
  ...pluginAt('m/p'),
  ...trust(repo),
  '.claude/settings.json': {
    ...enabled(),
    extraKnownMarketplaces: { m: { source: { source: 'directory', path: './m' } } },
  },
});
const loads = { main: 'skill agent hook', subagent: 'skill agent' };
const given = { agent: { pluginDirs: ['p'] } };

export const PLUGIN_CASES: Case[] = recent([
  {
    name: 'a plugin brings skills, subagents and hooks, and no CLAUDE.md',
    files: pluginAt('p'),
    ...given,
    ...loads,
  },
  { name: "a directory marketplace's plugin is read in place", files: inPlace, ...loads },
  {
    name: "false in the project beats the user's true",
    files: (sandbox) => ({ ...inPlace(sandbox), '.claude/settings.json': enabled(false) }),
    main: '',
  },
  {
    name: "another marketplace's is read from its installed copy",
    files: (sandbox) => ({
      ...installed(sandbox),
      ...pluginAt(INSTALLED),
      '~/.claude/settings.json': enabled(),
    }),
    ...loads,
  },
  { name: 'a committed marketplace does not load at once', files: committed, main: '' },
  { name: 'it loads from the second session', files: committed, isSecondSession: true, ...loads },
  { name: "a plugin among the user's skills loads", files: pluginAt('~/.claude/skills/p'), ...loads },
  { name: "one among the project's skills needs trust", files: pluginAt('.claude/skills/p'), main: '' },
  {
    name: 'and loads with it',
    files: ({ repo }) => ({ ...pluginAt('.claude/skills/p'), ...trust(repo) }),
    ...loads,
  },
  {
    name: "a plugin's hook has the same cap",
    files: pluginAt('p', {}, sized(10_001, 'MK-preview', 'MK-no')),
    ...given,
    ...loads,
    main: 'skill agent preview',
  },
  {
    name: "a plugin's subagent preloads its skills",
    files: pluginAt('p'),
    ...given,
    ...loads,
    subagentType: 'p:w',
    subagent: 'prompt body',
  },
  {
    name: "the manifest's paths add to skills and hooks, and replace agents",
    files: {
      ...pluginAt('p', { skills: './more', agents: ['./other.md'], ...onStart('echo MK-inline') }),
      'p/more/m/SKILL.md': skill('MK-more'),
      'p/other.md': definition('o', 'MK-other'),
    },
    ...given,
    main: 'skill more other hook inline',
    subagent: 'skill more other',
  },
  {
    name: "a plugin's forced style beats the setting",
    files: {
      ...pluginAt('p'),
      'p/output-styles/f.md': '---\nforce-for-plugin: true\n---\nMK-forced',
      '.claude/output-styles/own.md': 'MK-no',
      '.claude/settings.json': { outputStyle: 'own' },
    },
    ...given,
    ...loads,
    main: 'skill agent hook forced',
  },
]);
