import { projectKey } from '@memfleet/model/claude-code';
import { Symlink } from '@memfleet/sandbox';
import { type Case, git, sized } from '../case.ts';

const SHARED = { '$MEMORY/MEMORY.md': '- MK-shared' };
const OWN = { '~/own/MEMORY.md': '- MK-own' };
const lines = (count: number, line = '- x') => `${line}\n`.repeat(count);
const setting = (settings: object) => ({ '.claude/settings.local.json': settings });
const helper = (memory: string) => ({
  '.claude/agents/helper.md': `---\nname: helper\ndescription: Helps.\nmemory: ${memory}\n---\nMK-prompt`,
});
const OWN_STORES = {
  project: '.claude/agent-memory',
  local: '.claude/agent-memory-local',
  user: '~/.claude/agent-memory',
};

const inWorktree = (file: string): Pick<Case, 'dir' | 'files' | 'prepare'> => ({
  dir: '../tree/a',
  files: {
    ...SHARED,
    ...OWN,
    'a/CLAUDE.md': 'x',
    '.gitignore': '*.local.json',
    [`a/.claude/${file}`]: { autoMemoryDirectory: '~/own' },
  },
  prepare(sandbox) {
    git(sandbox, 'add', '.');
    git(sandbox, 'commit', '-m', 'Start');
    git(sandbox, 'worktree', 'add', '../tree');
  },
});

const BLOCKED = { '~/.claude/settings.json': { permissions: { blockReadsOutsideWorkingDirectories: true } } };
const BY_OLDER_CLIENTS = { '2.1.119': 'own', '2.1.206': 'own' };

export const MEMORY_CASES: Case[] = [
  {
    name: 'with reads outside blocked, a store that settings.json names does not load',
    files: { ...SHARED, ...OWN, ...BLOCKED, '.claude/settings.json': { autoMemoryDirectory: '~/own' } },
    main: '',
    older: { ...BY_OLDER_CLIENTS, '2.1.119': 'shared' },
  },
  {
    name: 'with reads outside blocked, one that an untracked settings.local.json names does',
    files: { ...OWN, ...BLOCKED, ...setting({ autoMemoryDirectory: '~/own' }) },
    main: 'own',
  },
  {
    name: 'with reads outside blocked, one that a tracked settings.local.json names does not',
    files: { ...OWN, ...BLOCKED, ...setting({ autoMemoryDirectory: '~/own' }) },
    prepare: (sandbox) => git(sandbox, 'add', '--force', '.claude'),
    main: '',
    older: BY_OLDER_CLIENTS,
  },
  {
    name: 'the accents in autoMemoryDirectory are composed',
    files: {
      '~/e\u0301/MEMORY.md': '- MK-decomposed',
      '~/\u00e9/MEMORY.md': '- MK-composed',
      ...setting({ autoMemoryDirectory: '~/e\u0301' }),
    },
    main: 'composed',
  },
  {
    name: 'the store is keyed by the git root, and topic files wait',
    dir: 'a',
    files: { ...SHARED, 'a/.keep': '', '$MEMORY/topic.md': 'MK-no' },
    main: 'shared',
  },
  {
    name: 'each char outside A-Z, a-z and 0-9 is a dash in the key',
    sandbox: { repoName: 'my_ré.po 😀' },
    files: SHARED,
    main: 'shared',
  },
  {
    name: 'a long key is cut and hashed',
    sandbox: { repoName: 'long'.repeat(55) },
    files: ({ repo }) => ({ [`$SESSIONS/${projectKey(repo)}/memory/MEMORY.md`]: '- MK-long' }),
    main: 'long',
  },
  {
    name: 'outside git, the key is the launch dir',
    sandbox: { git: false },
    dir: 'a',
    files: ({ path }) => ({
      ...SHARED,
      'a/.keep': '',
      [`$SESSIONS/${projectKey(path('a'))}/memory/MEMORY.md`]: '- MK-own',
    }),
    main: 'own',
  },
  {
    name: 'a nested repo has its own key',
    dir: 'a',
    files: ({ path }) => ({ ...SHARED, [`$SESSIONS/${projectKey(path('a'))}/memory/MEMORY.md`]: '- MK-own' }),
    prepare: (sandbox) => git(sandbox, 'init', 'a'),
    main: 'own',
  },
  {
    name: 'a committed ~/ path holds in a worktree',
    ...inWorktree('settings.json'),
    main: 'own',
    older: { '2.1.119': 'shared' },
  },
  {
    name: "a worktree has no untracked settings, and uses the main checkout's store",
    ...inWorktree('settings.local.json'),
    main: 'shared',
  },
  {
    name: "the main checkout's local settings reach a worktree",
    ...inWorktree('unread.json'),
    files: { ...inWorktree('unread.json').files, ...setting({ autoMemoryDirectory: '~/own' }) },
    main: 'own',
    older: { '2.1.119': 'shared', '2.1.206': 'shared' },
  },
  {
    name: "a worktree's own root has no say over its subdirectories",
    ...inWorktree('unread.json'),
    prepare(sandbox) {
      inWorktree('').prepare?.(sandbox);
      sandbox.write({ '../tree/.claude/settings.local.json': { autoMemoryDirectory: '~/own' } });
    },
    main: 'shared',
  },
  {
    name: "a worktree inside the repo leaves out the main checkout's committed instructions",
    dir: '.claude/worktrees/w',
    files: { 'CLAUDE.md': 'old' },
    prepare(sandbox) {
      git(sandbox, 'add', '.');
      git(sandbox, 'commit', '-m', 'Start');
      git(sandbox, 'worktree', 'add', '.claude/worktrees/w');
      sandbox.write({
        'CLAUDE.md': 'MK-no',
        'CLAUDE.local.md': 'MK-local',
        '.claude/worktrees/w/CLAUDE.md': 'MK-tree',
      });
    },
    main: 'local tree',
  },
  {
    name: 'an absolute path with a trailing slash works',
    files: ({ path }) => ({ ...SHARED, ...OWN, ...setting({ autoMemoryDirectory: `${path('~/own')}/` }) }),
    main: 'own',
  },
  ...['../home/own', '$HOME/own'].map((value) => ({
    name: `${value} is ignored, and hides a valid value below it`,
    files: {
      ...SHARED,
      ...OWN,
      ...setting({ autoMemoryDirectory: value }),
      '~/.claude/settings.json': { autoMemoryDirectory: '~/own' },
    },
    main: 'shared',
  })),
  {
    name: 'the index loads through a link',
    files: { ...OWN, '~/link': new Symlink('own'), ...setting({ autoMemoryDirectory: '~/link' }) },
    main: 'own',
  },
  {
    name: 'autoMemoryEnabled: false turns it off',
    files: { ...SHARED, ...setting({ autoMemoryEnabled: false }) },
    main: '',
  },
  {
    name: 'the variable turns it off',
    files: SHARED,
    variables: () => ({ CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' }),
    main: '',
  },
  {
    name: 'so does the variable in a settings env',
    files: { ...SHARED, ...setting({ env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' } }) },
    main: '',
  },
  {
    name: 'the variable at 0 forces it on',
    files: { ...SHARED, ...setting({ autoMemoryEnabled: false }) },
    variables: () => ({ CLAUDE_CODE_DISABLE_AUTO_MEMORY: '0' }),
    main: 'shared',
  },
  {
    name: '200 lines load, blank ones counted, after frontmatter, comments and trimming',
    files: {
      '$MEMORY/MEMORY.md': `---\na: MK-no\n---\n\n\n<!-- MK-no -->\n- MK-first\n${lines(99, '\n- x')}- MK-last\n${'y'.repeat(100)} MK-no`,
    },
    main: 'first last',
  },
  {
    name: '25,000 chars load, however many bytes',
    files: { '$MEMORY/MEMORY.md': sized(25_000, 'MK-first', 'MK-last', 'я') },
    main: 'first last',
  },
  {
    name: 'one char more loses the whole last line',
    files: { '$MEMORY/MEMORY.md': sized(25_001, 'MK-first', 'MK-no') },
    main: 'first',
  },
  {
    name: 'a CRLF counts as two chars',
    files: { '$MEMORY/MEMORY.md': sized(25_000, 'MK-first', 'MK-no').replace('\n', '\r\n') },
    main: 'first',
  },
  ...Object.entries(OWN_STORES).map(([scope, dir]) => ({
    name: `a subagent with memory: ${scope} has its own store too, with the same cap`,
    files: {
      ...SHARED,
      ...helper(scope),
      [`${dir}/helper/MEMORY.md`]: `<!-- MK-comment -->\n${lines(198)}- MK-last\n${'y'.repeat(100)} MK-no`,
    },
    subagentType: 'helper',
    main: 'shared',
    subagent: 'prompt howtosave comment last shared',
  })),
  {
    name: 'with auto-memory off, a subagent loses its own store',
    files: {
      ...helper('project'),
      '.claude/agent-memory/helper/MEMORY.md': '- MK-no',
      ...setting({ autoMemoryEnabled: false }),
    },
    subagentType: 'helper',
    main: '',
    subagent: 'prompt',
  },
  ...[
    { agent: { agent: 'helper' }, files: {} },
    { agent: undefined, files: setting({ agent: 'helper' }) },
  ].map(({ agent, files }) => ({
    name: `${agent ? '--agent' : 'the agent setting'} gives the main thread both stores`,
    agent,
    files: { ...SHARED, ...helper('project'), '.claude/agent-memory/helper/MEMORY.md': '- MK-own', ...files },
    main: 'prompt howtosave own shared',
    subagent: 'shared',
  })),
];
