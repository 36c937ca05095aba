import { readFileSync, rmSync, statSync } from 'node:fs';
import { type Agent, contextOf, mainBlocks, subagentBlocks } from '@memfleet/model';
import { addSession as addEmptySession, fleetIn } from '@memfleet/model/testing';
import {
  commit,
  createSandbox,
  git,
  type Sandbox,
  Symlink,
  seededRandom,
  type Tree,
} from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { generatedSession } from '../../tools/bench/sessions.ts';
import { approval, definition, onStart, skill } from '../conformance/case.ts';
import { BIN, memfleet, run, succeed, variablesOf } from '../support/cli.ts';

const HTML = ['report', '--format', 'html'];
const TOKEN = `ghp_${'aB3xY9'.repeat(6)}`;

/** Large enough to be advised on. Its headings and its text all have the mark. */
const marked = (mark: string) =>
  `# ${mark} one\n\n${`Some words of ${mark}.\n`.repeat(400)}\n## ${mark} two\n\nMore.\n`;
const sharedWith = (rest: string) => `# Shop\n\nPlain words.\n\n## Deploys\n\nOn Mondays.\n\n${rest}\n`;

interface Case {
  committed?: Tree;
  /** Written after the commit. */
  own?: Tree;
  /** Before the sessions. */
  prepare?(sandbox: Sandbox): unknown;
  /** After them. */
  change?(sandbox: Sandbox): unknown;
}

const imports = (path: string, more: Tree = {}) => ({ 'CLAUDE.md': sharedWith(`@${path}`), ...more });
const CASES: Record<string, Case> = {
  'the CLAUDE.md in the home': { own: { '~/.claude/CLAUDE.md': marked('hush') } },
  'a rule in the home': { own: { '~/.claude/rules/hush.md': marked('hush') } },
  'a CLAUDE.local.md, and a committed file that it imports': {
    committed: { 'hush.md': marked('hush') },
    own: { 'CLAUDE.local.md': `${marked('hush')}\n@hush.md\n` },
  },
  'an ignored import, and a committed file that it imports': {
    committed: imports('hush.md', { '.gitignore': '/hush.md\n', 'docs/hush-more.md': marked('hush') }),
    own: { 'hush.md': `${marked('hush')}\n@docs/hush-more.md\n` },
  },
  'a rule that only this clone ignores': {
    own: { '.git/info/exclude': 'hush.md\n', '.claude/rules/hush.md': marked('hush') },
  },
  'a rule that is not committed': { own: { '.claude/rules/hush.md': marked('hush') } },
  'a skill and a subagent that are not committed': {
    own: {
      '.claude/skills/hush/SKILL.md': skill('Keeps hush.'),
      '.claude/agents/hush.md': definition('hush', 'Keeps hush.', '', marked('hush')),
    },
  },
  'a file that is not committed, and that a CLAUDE.local.md once imported': {
    own: { 'CLAUDE.local.md': '@hush.md\n', 'hush.md': marked('hush') },
    change: (sandbox) => sandbox.write({ 'CLAUDE.local.md': 'Be brief.\n' }),
  },
  'a file that git encrypts': {
    committed: imports('hush.md', { '.gitattributes': 'hush.md filter=crypt\n', 'hush.md': marked('hush') }),
  },
  'a file whose changes git overlooks': {
    committed: imports('hush.md', { 'hush.md': marked('hush') }),
    prepare: (sandbox) => git(sandbox, 'update-index', '--skip-worktree', 'hush.md'),
  },
  'an import from outside the repo, by a link too': {
    committed: imports('~/hush.md\n@linked.md', { 'linked.md': new Symlink('../home/other.md') }),
    own: { '~/hush.md': marked('hush'), '~/other.md': marked('hush') },
    prepare: (sandbox) => sandbox.write({ '~/.claude.json': approval(sandbox.repo) }),
  },
  'imported memory files, and what they import': {
    committed: imports('memory/hush.md\n@USER.md\n@learnings.md', {
      'memory/hush.md': marked('hush'),
      'USER.md': `${marked('hush')}\n@hush-too.md\n`,
      'hush-too.md': marked('hush'),
      'learnings.md': marked('hush'),
    }),
  },
  'a memory file that is copied into a brief': {
    committed: imports('MEMORY.md', { 'MEMORY.md': marked('hush') }),
    prepare: (sandbox) => succeed(sandbox, ['slim', '--all', '--budget', '100', '--yes']),
  },
  'the stores of the agent and of a subagent': {
    committed: {
      '.claude/agents/w.md': definition('w', 'Works.', 'memory: project'),
      '.claude/agent-memory/w/MEMORY.md': marked('hush'),
    },
    own: { '$MEMORY/MEMORY.md': marked('hush') },
  },
  'hooks, and the files that they print': {
    committed: { '.claude/settings.json': onStart('echo hush', 'cat ~/hush.md', 'node hush.js') },
    own: { '~/hush.md': marked('hush') },
  },
  'skills, subagents, servers and a style in the home': {
    own: {
      '~/.claude/skills/hush-skill/SKILL.md': skill('Keeps hush.'),
      '~/.claude/agents/hush-agent.md': definition(
        'hush-agent',
        'Keeps hush.',
        'memory: user\nskills: hush-skill, hush-missing\nomitClaudeMd: true',
        marked('hush'),
      ),
      '~/.claude/output-styles/hush.md': marked('hush'),
      '~/.claude/settings.json': { outputStyle: 'hush' },
      '~/.claude.json': { mcpServers: { hush: { command: 'hush' } } },
    },
  },
  'a plugin': {
    own: {
      '~/market/.claude-plugin/marketplace.json': {
        name: 'm',
        owner: { name: 'm' },
        plugins: [{ name: 'hush', source: './hush' }],
      },
      '~/market/hush/.claude-plugin/plugin.json': { name: 'hush' },
      '~/market/hush/skills/one/SKILL.md': skill('Does one thing.'),
      '~/market/hush/agents/two.md': definition('two', 'Does another.'),
    },
    prepare: (sandbox) =>
      sandbox.write({
        '~/.claude/settings.json': { enabledPlugins: { 'hush@m': true } },
        '~/.claude/plugins/installed_plugins.json': {
          version: 2,
          plugins: { 'hush@m': [{ scope: 'user', installPath: sandbox.path('~/market/hush') }] },
        },
        '~/.claude/plugins/known_marketplaces.json': {
          m: {
            source: { source: 'directory', path: sandbox.path('~/market') },
            installLocation: sandbox.path('~/market'),
          },
        },
      }),
  },
  'an ignored skill and subagent': {
    committed: { '.gitignore': 'hush*\n' },
    own: {
      '.claude/skills/hush/SKILL.md': skill('Keeps hush.'),
      '.claude/agents/hush.md': definition('hush', 'Keeps hush.', '', marked('hush')),
    },
  },
  'an agent in an ignored folder': {
    committed: { '.gitignore': 'agents/hush/\n', 'agents/ann/CLAUDE.md': 'You are Ann.\n' },
    own: {
      'agents/hush/CLAUDE.md': marked('hush'),
      '.memfleetrc.json': { agents: [{ dir: 'agents/hush' }] },
    },
    prepare: (sandbox) => sandbox.write({ '.git/info/exclude': '.memfleetrc.json\n' }),
  },
  'an ignored folder in which a session began': {
    committed: imports('docs/a.md', { 'docs/a.md': 'Shared.\n', '.gitignore': 'hush/\n' }),
    own: { 'hush/notes.txt': '' },
    prepare: (sandbox) => addEmptySession(sandbox, 'hush', 'below'),
  },
  'files and a subagent that only the transcripts remember': {
    own: {
      'CLAUDE.local.md': `${marked('hush')}\n@hush.md\n`,
      'hush.md': marked('hush'),
      '~/.claude/agents/hush.md': definition('hush', 'Keeps hush.'),
    },
    change(sandbox) {
      for (const name of ['CLAUDE.local.md', 'hush.md', '~/.claude/agents/hush.md'])
        rmSync(sandbox.path(name));
    },
  },
  'a section that has since moved to a personal file': {
    committed: { 'CLAUDE.md': sharedWith(marked('hush')) },
    change: (sandbox) => sandbox.write({ 'CLAUDE.md': sharedWith(''), 'CLAUDE.local.md': marked('hush') }),
  },
};

function addSession(sandbox: Sandbox): void {
  const fleet = fleetIn(sandbox);
  const context = contextOf(fleet, fleet.agents[0] as Agent);
  sandbox.write(
    generatedSession(seededRandom(1), {
      cwd: sandbox.repo,
      id: 'one',
      time: new Date(),
      main: mainBlocks(context),
      spawns: context.definitions.map(({ name }) => ({ type: name, blocks: subagentBlocks(context, name) })),
      turns: { main: 3, spawn: 3 },
      payload: () => 'x',
    }),
  );
}

it.concurrent.for(Object.entries(CASES))('holds nothing of %s, unless asked', async ([, one], { expect }) => {
  const sandbox = createSandbox();
  commit(sandbox, {
    'CLAUDE.md': sharedWith(''),
    '.claude/agents/w.md': definition('w', 'Works.'),
    ...one.committed,
  });
  sandbox.write(one.own ?? {});
  await one.prepare?.(sandbox);
  // The advice differs with and without sessions.
  const unused = one.change ? '' : await succeed(sandbox, HTML);
  addSession(sandbox);
  await one.change?.(sandbox);
  const used = await succeed(sandbox, HTML);
  expect(used).toContain('Deploys');
  expect(
    (unused + used).match(new RegExp(`.{0,60}(?:hush|Plain words|${sandbox.dir}).{0,60}`, 'g')),
  ).toBeNull();
  expect(await succeed(sandbox, [...HTML, '--with-text'])).toContain('hush');
});

it('names no folder of a worktree, and no file of a home that is a project', async () => {
  const sandbox = createSandbox({ '~/CLAUDE.md': marked('hush') }, { repoName: 'hush' });
  commit(sandbox, { 'CLAUDE.md': sharedWith('') });
  git(sandbox, 'worktree', 'add', '--quiet', '../tree');
  const ofWorktree = await succeed(sandbox, HTML, { cwd: sandbox.path('../tree') });
  expect(ofWorktree).toContain('This is a worktree of');
  expect(
    (ofWorktree + (await succeed(sandbox, HTML, { cwd: sandbox.home }))).match(/.{0,60}hush/g),
  ).toBeNull();
});

it.each(['hush-large', 'projects/hush/models/large'])(
  'does not name the model %s, which has no price',
  async (model) => {
    const sandbox = createSandbox({ 'CLAUDE.md': sharedWith(''), '.claude/settings.local.json': { model } });
    addEmptySession(sandbox, '.', 's', [
      { type: 'assistant', message: { id: 'm', model, usage: { input_tokens: 900, output_tokens: 9 } } },
    ]);
    const page = await succeed(sandbox, HTML);
    expect(page.match(/.{0,60}hush/g)).toBeNull();
    expect(page).toContain('No price is known for private model 1,');
    expect(await succeed(sandbox, ['report', '--usage'])).toContain(`No price is known for ${model},`);
  },
);

it('masks credentials, with and without the text', async () => {
  const sandbox = createSandbox({ 'CLAUDE.md': sharedWith(`## Deploy with ${TOKEN}\n\nUse ${TOKEN}.`) });
  for (const flags of [[], ['--with-text']]) {
    const page = await succeed(sandbox, [...HTML, ...flags]);
    expect(page).toContain('Deploy with ****');
    expect(page).not.toContain(TOKEN);
  }
});

it.each(['> page.html', '--out page.html'])(
  'warns of a page with text, and closes it to others: %s',
  async (to) => {
    const sandbox = createSandbox({ 'CLAUDE.md': sharedWith('') });
    const write = async (flag: string) => {
      const script = `umask 022; "$0" "$1" ${HTML.join(' ')} ${flag} ${to}`;
      const options = { cwd: sandbox.repo, variables: variablesOf(sandbox) };
      const { stderr } = await run('sh', ['-c', script, process.execPath, BIN], options);
      const file = sandbox.path('page.html');
      const saysSo = /<body><header[^>]*><b>This page holds private text/.test(readFileSync(file, 'utf8'));
      return [stderr.includes('warning: The page holds the text'), saysSo, statSync(file).mode & 0o777];
    };
    expect(await write('')).toEqual([false, false, 0o644]);
    expect(await write('--with-text')).toEqual([true, true, 0o600]);
  },
);

it('replaces an earlier page, and no other file', async () => {
  const sandbox = createSandbox({ 'CLAUDE.md': sharedWith('') });
  await succeed(sandbox, [...HTML, '--out', 'page.html']);
  await succeed(sandbox, [...HTML, '--out', 'page.html']);
  expect(await memfleet(sandbox, [...HTML, '--out', 'CLAUDE.md'])).toMatchObject({ code: 2 });
  expect(readFileSync(sandbox.path('CLAUDE.md'), 'utf8')).toBe(sharedWith(''));
});
