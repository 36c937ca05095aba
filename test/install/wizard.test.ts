import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { TWO_AGENTS } from '@memfleet/memory/testing';
import { createSandbox, type Sandbox, snapshot, Tmux } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { succeed, variablesOf } from '../support/cli.ts';
import { cleanPath, findProgram, ROOT } from '../support/programs.ts';
import { packedBin } from './packed.ts';

const program = findProgram('tmux');
let bins: string;

function terminalIn(sandbox: Sandbox, variables = {}): Tmux {
  const tmux = new Tmux({
    program: program as string,
    cwd: sandbox.repo,
    variables: { ...variablesOf(sandbox), PATH: bins + delimiter + cleanPath(), ...variables },
  });
  onTestFinished(() => tmux.close());
  return tmux;
}

/** Waits for each text in turn, and answers it with its keys. */
async function answer(tmux: Tmux, ...turns: [shown: string | RegExp, ...keys: string[]][]): Promise<void> {
  for (const [shown, ...keys] of turns) {
    await tmux.waitFor(shown);
    tmux.send(...keys);
  }
}

const UP_TO_THE_PROMPT = ['Untick any', 'Today the fleet', 'undecided', 'Tick what', 'will be sent'].map(
  (shown): [string, string] => [shown, 'Enter'],
);
const modeOf = (tmux: Tmux) =>
  tmux.command('display', '-p', 'alternate=#{alternate_on} cursor=#{cursor_flag} wrap=#{wrap_flag}').trim();
const RESTORED = 'alternate=0 cursor=1 wrap=1';

describe.skipIf(!program)('the installed bin in tmux', () => {
  beforeAll(async () => {
    bins = dirname(await packedBin());
  }, 600_000);

  it.each([
    ['--assign', ['3']],
    ['--plan', ['c']],
  ])('writes the same files as the command line that it prints, with %s', async (flag, ownerKeys) => {
    const demo = createDemo();
    const original = snapshot(demo.dir);
    const tmux = terminalIn(demo);
    tmux.send('memfleet', 'Enter');
    await answer(
      tmux,
      ['Untick any', 'Down', 'r'],
      ['be called', 'scout', 'Enter'],
      ['[x] scout', 'Enter'],
      ['Today the fleet', 'Enter'],
      ['undecided', ...ownerKeys, 'm', 'Enter'],
      ['Tick what', 'End', 'Space', 'Enter'],
      ['will be sent', 'Down', 'd', '-', 'Enter'],
      ['Give each subagent', 'Enter'],
      ['(y/N)', 'y'],
      ['Lint on the result', 'Enter'],
    );
    const [, commandLine = ''] = /To repeat these choices: (.*--yes)/.exec(await tmux.waitFor('--yes')) ?? [];
    for (const given of [
      flag,
      '--rename atlas=scout',
      '--main-only',
      '--keep /agents/quill/SOUL.md',
      '--budget 9000',
      '--drop',
      '--slim',
    ])
      expect(commandLine).toContain(given);
    expect(tmux.screen('-J', '-S', '-')).toMatch(/Done\..*Before → after.*To undo: memfleet undo/s);
    expect(modeOf(tmux)).toBe(RESTORED);
    const byWizard = snapshot(demo.dir);

    tmux.send('memfleet undo', 'Enter');
    await answer(tmux, ['Undo it?', 'y', 'Enter']);
    await tmux.waitFor('Undone.');
    expect(snapshot(demo.dir)).toEqual(original);
    tmux.send(`${commandLine}; echo "exit $?"`, 'Enter');
    await tmux.waitFor('exit 0');
    expect(snapshot(demo.dir)).toEqual(byWizard);
  });

  it('shows what the README shows, follows a resize, and offers the choices again after Ctrl-C', async () => {
    const demo = createDemo();
    const original = snapshot(demo.dir);
    const tmux = terminalIn(demo, { NO_COLOR: '1', CI: '1' });
    tmux.send('echo earlier; memfleet; echo "exit $?"', 'Enter');
    await answer(tmux, ...UP_TO_THE_PROMPT.slice(0, 2));
    await tmux.waitFor(/undecided.*q quit/s);
    expect(readFileSync(join(ROOT, 'README.md'), 'utf8')).toContain(tmux.screen('-e'));

    tmux.command('resize-window', '-x', '60', '-y', '18');
    await answer(tmux, [/Step 3 of 8.*q quit/s, '2'], ['Gave', 'C-c']);
    expect(await tmux.waitFor('exit 0')).toMatch(/^earlier\nNothing was changed\.\nYour choices are saved/m);
    expect(modeOf(tmux)).toBe(RESTORED);
    expect(snapshot(demo.dir)).toEqual(original);

    tmux.send('memfleet', 'Enter');
    await answer(tmux, ['the owners of 1 memory', 'Enter'], ...UP_TO_THE_PROMPT.slice(0, 2));
    await tmux.waitFor('13 of 270');
  });

  it('finishes an apply that Ctrl-C interrupts', async () => {
    const demo = createDemo({ memories: 1_000 });
    const tmux = terminalIn(demo);
    tmux.send('memfleet; echo "exit $?"', 'Enter');
    await answer(tmux, ...UP_TO_THE_PROMPT, ['(y/N)', 'y', 'C-c']);
    expect(await tmux.waitFor('exit 0')).toContain('To undo');
    expect(await succeed(demo, ['migrate'])).toMatch(/^Nothing to change/);
  });

  it('goes from an empty directory to the demo, and on to the CI set-up', async () => {
    const tmux = terminalIn(createSandbox());
    tmux.send('memfleet; echo "exit $?"', 'Enter');
    await answer(
      tmux,
      ['There are no agents', 'Enter'],
      ...UP_TO_THE_PROMPT,
      ['(y/N)', 'y'],
      ['Lint on the result', 'c', 'Enter'],
      ['Install it from', 'not a package', 'Enter'],
      [/is not a package.*Install it from/s, 'github:Acme/memfleet#v1', 'Enter'],
    );
    expect(await tmux.waitFor('or d for the diff')).toContain('.github/workflows/memfleet.yml');
    tmux.send('d', 'Enter');
    await tmux.waitFor(/"github:Acme\/memfleet#v1".*or d for the diff/s);
    tmux.send('y', 'Enter');
    expect(await tmux.waitFor(/exit \d/)).toMatch(/or d for the diff.*To undo.*exit 0/s);
  });

  it('writes no workflow when init is told no source', async () => {
    const sandbox = createSandbox({ 'CLAUDE.md': 'x' });
    const tmux = terminalIn(sandbox);
    tmux.send('memfleet init --workflow', 'Enter');
    await answer(tmux, ['Install it from', 'Enter'], ['or d for the diff', 'y', 'Enter']);
    await tmux.waitFor('Done.');
    expect(readdirSync(sandbox.repo).sort()).toEqual(['.git', '.memfleetrc.json', 'CLAUDE.md']);
  });

  it('goes from an empty directory to an OpenClaw port', async () => {
    const sandbox = createSandbox({ '~/.openclaw/workspace/SOUL.md': '# Soul\n\nBe brief.\n' });
    const tmux = terminalIn(sandbox);
    tmux.send('memfleet; echo "exit $?"', 'Enter');
    await answer(
      tmux,
      ['There are no agents', 'o'],
      ['Where is your', 'Enter'],
      ['or d for the diff', 'y', 'Enter'],
    );
    expect(await tmux.waitFor(/exit \d/)).toContain('exit 0');
    expect(readFileSync(sandbox.path('agents/main/SOUL.md'), 'utf8')).toContain('Be brief.');
  });

  it('asks at a plain prompt with --no-wizard', async () => {
    const tmux = terminalIn(createDemo({ memories: 5 }));
    tmux.send('memfleet --no-wizard', 'Enter');
    await answer(tmux, ['or d for the diff', 'Enter']);
    expect(await tmux.waitFor('Nothing was changed')).toContain('Before → after');
  });

  it('edits and forgets memories in the browser', async () => {
    const sandbox = createSandbox({
      ...TWO_AGENTS,
      '~/m/ann/MEMORY.md': '- Use tabs.\n- Lunch is at noon.\n- Tea is at four.\n',
    });
    const tmux = terminalIn(sandbox, { EDITOR: `${findProgram('sed')} -i.old s/noon/one/` });
    tmux.send('memfleet memory', 'Enter');
    await answer(
      tmux,
      ['Lunch is at noon', 'End', 'f'],
      ['Forget 1 memory of ann', 'y'],
      ['Done. Forget', 'End', 'e'],
      ['Done. Correct an entry', 'q'],
    );
    await tmux.waitFor('To undo the last change');
    expect(modeOf(tmux)).toBe(RESTORED);
    expect(readFileSync(sandbox.path('~/m/ann/MEMORY.md'), 'utf8')).toBe('- Use tabs.\n- Lunch is at one.\n');
  });

  it('browses memories, and pins, moves and shares them there', async () => {
    const sandbox = createSandbox({
      ...TWO_AGENTS,
      '~/m/ann/MEMORY.md':
        '- [Deploys](deploys.md) — on Mondays\n- Lunch is at noon.\n- Use tabs.\n- Use tabs.\n',
      '~/m/ann/deploys.md': 'The pager is unstaffed at weekends.\n',
    });
    const tmux = terminalIn(sandbox);
    tmux.send('memfleet memory', 'Enter');
    await answer(
      tmux,
      ['Lunch is at noon', 'Enter'],
      ['pager is unstaffed', 'Enter'],
      ['t tidy', 'p'],
      ['Pin 1 memory of ann', 'y'],
      ['Done. Pin', 't'],
      ['Merge 1 exact repeat', 'y'],
      ['Done. Merge', 's'],
      ['every agent on this machine', 'Enter'],
      ['Apply this plan', 'y'],
      ['Done. Move', '/'],
      ['Search all stores', 'lunch', 'Enter'],
      ['1 found', 'm'],
      ['Move 1 memory to', 'End', 'Enter'],
      ['from ann to bob', 'y'],
      ['Done. Move 1 memory from ann to bob', 'q'],
    );
    await tmux.waitFor('To undo the last change');
    expect(modeOf(tmux)).toBe(RESTORED);
    const indexOf = (name: string) => readFileSync(sandbox.path(`~/m/${name}/MEMORY.md`), 'utf8');
    expect([indexOf('ann'), indexOf('bob')]).toEqual(['- Use tabs.\n', '- Lunch is at noon.\n']);
    expect(await succeed(sandbox, ['report', '--agent', 'bob', '--show', 'main'])).toContain(
      'on Mondays (pinned)',
    );
  });
});
