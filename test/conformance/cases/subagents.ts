import { mcpServer } from '../../support/programs.ts';
import { type Case, definition, onStart, recent, trust } from '../case.ts';

const at = (name: string, dir = '.claude') => `${dir}/agents/${name}.md`;
const two = (fields = '') => ({
  [at('w')]: definition('w', 'MK-w', fields),
  [at('v')]: definition('v', 'MK-v'),
});
const hooked = definition(
  'w',
  'works',
  `hooks: ${JSON.stringify(onStart('echo MK-hook').hooks)}\ninitialPrompt: MK-first`,
);
const served = (more: object = {}) => ({
  '.mcp.json': { mcpServers: { 'my server': mcpServer('a', 5_000), off: mcpServer('no') } },
  '.claude/settings.json': { disabledMcpjsonServers: ['off'] },
  ...more,
});

export const SUBAGENT_CASES: Case[] = recent([
  { name: 'subagents are listed, for subagents too', files: two(), main: 'w v' },
  {
    name: 'Explore gets no list of subagents',
    files: two(),
    subagentType: 'Explore',
    main: 'w v',
    subagent: '',
  },
  {
    name: 'nor does one without the Agent tool',
    files: two('disallowedTools: Agent'),
    subagentType: 'w',
    main: 'w v',
    subagent: '',
  },
  {
    name: "the project's definition beats the user's, and one that cannot be parsed is not listed",
    files: {
      [at('w')]: definition('w', 'MK-project'),
      [at('w', '~/.claude')]: definition('w', 'MK-no'),
      [at('bad')]: definition('bad', 'MK-no. Examples:\n\n<example>\nuser: "x"'),
    },
    main: 'project',
  },
  {
    name: 'of two definitions of one name in one folder, the last by path is listed',
    files: {
      [at('a')]: definition('w', 'MK-no'),
      [at('b')]: definition('w', 'MK-w'),
      [at('d')]: definition('v', 'MK-v'),
      [at('c')]: definition('v', 'MK-no'),
      [at('a', '~/.claude')]: definition('u', 'MK-no'),
      [at('b', '~/.claude')]: definition('u', 'MK-u'),
    },
    main: 'w v u',
  },
  {
    name: 'a subfolder takes its place in that order, and a broken definition takes none',
    files: {
      [at('archive/b')]: definition('w', 'MK-no'),
      [at('b')]: definition('w', 'MK-w'),
      [at('c')]: definition('v', 'MK-no'),
      [at('old/c')]: definition('v', 'MK-v'),
      [at('d')]: definition('u', 'MK-u'),
      [at('e')]: definition('u', ''),
    },
    main: 'w v u',
  },
  {
    name: 'that order is by the char codes of the whole path',
    files: {
      [at('Z')]: definition('w', 'MK-no'),
      [at('a')]: definition('w', 'MK-w'),
      [at('b')]: definition('v', 'MK-no'),
      [at('b/b')]: definition('v', 'MK-v'),
      [at('c-old')]: definition('u', 'MK-no'),
      [at('c')]: definition('u', 'MK-u'),
    },
    main: 'w v u',
  },
  {
    name: 'a deny rule takes a subagent off the list',
    files: { ...two(), '.claude/settings.json': { permissions: { deny: ['Agent(v)'] } } },
    main: 'w',
  },
  {
    name: "Agent(v) among a main thread's tools narrows the list",
    files: two('tools: Read, Agent(v)'),
    agent: { agent: 'w' },
    subagentType: 'v',
    main: 'v',
    subagent: 'v',
  },
  {
    name: 'memory: adds instructions, even with no index',
    files: { [at('w')]: definition('w', 'works', 'memory: local') },
    subagentType: 'w',
    main: '',
    subagent: 'howtosave',
  },
  {
    name: "the hooks and initialPrompt of a main thread's definition arrive",
    files: ({ repo }) => ({ [at('w')]: hooked, ...trust(repo) }),
    agent: { agent: 'w' },
    main: 'hook first',
    subagent: '',
  },
  {
    name: "a project definition's hooks need trust",
    files: { [at('w')]: hooked },
    agent: { agent: 'w' },
    main: 'first',
    subagent: '',
  },
  {
    name: "a subagent's own hooks add nothing at its start",
    files: ({ repo }) => ({ [at('w')]: hooked, ...trust(repo) }),
    subagentType: 'w',
    main: '',
  },
  {
    name: 'a fork gets all that the main thread has',
    files: {
      'CLAUDE.md': 'MK-md',
      '.claude/output-styles/s.md': 'MK-style',
      '.claude/settings.json': { outputStyle: 's', ...onStart('echo MK-hook') },
    },
    variables: () => ({ CLAUDE_CODE_FORK_SUBAGENT: '1' }),
    subagentType: 'fork',
    main: 'md style hook',
  },
  {
    name: 'MCP instructions are cut, and a deferred tool is only named',
    files: served(),
    isSecondSession: true,
    main: 'asays atool',
  },
  {
    name: 'a subagent gets MCP instructions even without the tools',
    files: served({ [at('w')]: definition('w', 'works', 'tools: Read') }),
    isSecondSession: true,
    subagentType: 'w',
    main: 'asays atool',
    subagent: 'asays',
  },
]);
