import { type Case, hook, onStart } from '../case.ts';

const LEVELS = {
  flag: 'flag.json',
  rootlocal: '.claude/settings.local.json',
  local: 'a/.claude/settings.local.json',
  project: 'a/.claude/settings.json',
  user: '~/.claude/settings.json',
};
const names = Object.keys(LEVELS) as (keyof typeof LEVELS)[];

/** Each of these files names a store of its own. */
const storesIn = (levels: typeof names) =>
  Object.fromEntries(
    levels.flatMap((level) => [
      [LEVELS[level], { autoMemoryDirectory: `~/${level}` }],
      [`~/${level}/MEMORY.md`, `- MK-${level}`],
    ]),
  );

const OLDER: Record<string, Case['older']> = {
  rootlocal: { '2.1.119': 'local', '2.1.206': 'local' },
  project: { '2.1.119': 'user' },
};

const WRONG_TYPES = {
  agent: 1,
  apiKeyHelper: 1,
  autoMemoryDirectory: null,
  autoMemoryEnabled: 'no',
  claudeMdExcludes: 'x',
  cleanupPeriodDays: 0,
  disableAllHooks: 0,
  enableAllProjectMcpServers: 1,
  enabledPlugins: [],
  env: [],
  includeCoAuthoredBy: 1,
  includeGitInstructions: 1,
  language: 1,
  model: 1,
  outputStyle: 1,
  statusLine: { command: 'x' },
};
const NEWER_KEYS =
  `$schema alwaysThinkingEnabled attribution autoUpdatesChannel availableModels awsAuthRefresh
  companyAnnouncements disabledMcpjsonServers enabledMcpjsonServers fastMode fileSuggestion otelHeadersHelper
  plansDirectory respectGitignore sandbox skipDangerousModePermissionPrompt spinnerTipsEnabled worktree`.split(
    /\s+/,
  );
const WRONG_GUARDS = [
  { PreToolUse: [{ type: 'command', command: 'true' }] },
  { PreToolUse: [{ hooks: [{ type: 'command' }] }] },
  { PermissionRequest: [{ hooks: [{ type: 'command', command: 'true', timeout: '5' }] }] },
];
const WRONG_PERMISSIONS = { allow: 'x', ask: 'x', deny: 'x', additionalDirectories: 'x', defaultMode: 'x' };
const settingsWith = (extra: object) => ({
  '.claude/settings.json': { ...onStart('echo MK-hook'), ...extra },
});
const HOOKS_TEXT = JSON.stringify(onStart('echo MK-hook'));

export const SETTINGS_CASES: Case[] = [
  ...names.map((level, index) => ({
    name: `${LEVELS[level]} beats the files below it`,
    dir: 'a',
    agent: level === 'flag' ? { settings: 'flag.json' } : undefined,
    files: { 'a/.keep': '', ...storesIn(names.slice(index)) },
    main: level,
    older: OLDER[level],
  })),
  {
    name: "hooks add up across the files that are read, which leaves out the root's settings.json and those between",
    dir: 'a/b',
    files: {
      '~/.claude/settings.json': onStart('echo MK-user'),
      '.claude/settings.json': onStart('echo MK-no'),
      '.claude/settings.local.json': onStart('echo MK-rootlocal'),
      'a/.claude/settings.json': onStart('echo MK-no'),
      'a/b/settings.json': onStart('echo MK-no'),
      'a/b/.claude/settings.json': onStart('echo MK-project'),
      'a/b/.claude/settings.local.json': onStart('echo MK-local'),
    },
    main: 'user rootlocal project local',
    subagent: '',
    older: { '2.1.119': 'user project local', '2.1.206': 'user project local' },
  },
  {
    name: 'a comment voids the file',
    files: { '.claude/settings.json': `// Note\n${HOOKS_TEXT}` },
    main: '',
  },
  {
    name: 'a trailing comma voids the file',
    files: { '.claude/settings.json': HOOKS_TEXT.replace(/\}$/, ',}') },
    main: '',
  },
  {
    name: 'a BOM is fine',
    files: { '.claude/settings.json': `\uFEFF${HOOKS_TEXT}` },
    main: 'hook',
    subagent: '',
  },
  {
    name: 'unknown keys, and some odd values, are fine',
    files: settingsWith({ mine: 1, effortLevel: 'x', env: { A: 1 } }),
    main: 'hook',
    subagent: '',
  },
  ...Object.entries({ ...WRONG_TYPES, ...Object.fromEntries(NEWER_KEYS.map((key) => [key, 5])) }).map(
    ([key, value]) => ({
      name: `a wrong type of ${key} voids the file`,
      files: settingsWith({ [key]: value }),
      main: '',
    }),
  ),
  ...Object.entries(WRONG_PERMISSIONS).map(([key, value]) => ({
    name: `a wrong permissions.${key} voids the file`,
    files: settingsWith({ permissions: { [key]: value } }),
    main: '',
  })),
  ...WRONG_GUARDS.map((guard) => ({
    name: `the hooks ${JSON.stringify(guard)} void the file`,
    files: settingsWith({ hooks: { ...onStart('echo MK-hook').hooks, ...guard } }),
    main: '',
  })),
  {
    name: 'a hook with no type, or a timeout that is no number, is skipped alone',
    files: settingsWith({
      hooks: {
        SessionStart: [
          hook('echo MK-hook'),
          hook('echo MK-untyped', {}, { type: undefined }),
          hook('echo MK-timed', {}, { timeout: '5' }),
        ],
      },
    }),
    main: 'hook',
    subagent: '',
    older: { '2.1.119': '', '2.1.206': '' },
  },
  {
    name: 'a faulty hook leaves the other keys of its file in force',
    files: {
      '.claude/settings.local.json': {
        autoMemoryDirectory: '~/own',
        hooks: { Stop: [hook('true', {}, { type: undefined })] },
      },
      '~/own/MEMORY.md': '- MK-own',
    },
    main: 'own',
    older: { '2.1.119': '', '2.1.206': '' },
  },
  {
    name: 'disableAllHooks stops them all',
    files: { ...settingsWith({}), '~/.claude/settings.json': { disableAllHooks: true } },
    main: '',
  },
];
