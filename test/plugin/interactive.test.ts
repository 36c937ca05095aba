import { existsSync } from 'node:fs';
import { createSandbox, snapshot } from '@memfleet/sandbox';
import { createProjectDemo } from '@memfleet/sandbox/demo';
import { describe, expect, it } from 'vitest';
import { succeed } from '../support/cli.ts';
import { read, write } from '../support/client.ts';
import { matches } from '../support/docs.ts';
import { calling, converse, TMUX } from '../support/interactive.ts';
import { withPlugin } from './with-plugin.ts';

describe.skipIf(!TMUX)('the interactive client', () => {
  it('runs the previews of a skill unasked, and asks before the change', async () => {
    const sandbox = await withPlugin(createProjectDemo());
    const before = snapshot(sandbox.repo);
    const planFile = sandbox.path('~/.local/state/memfleet/slim-plan.json');
    let step = 0;
    await converse(sandbox, {
      prompt: '/memfleet:slim',
      replyTo({ texts }) {
        const [first, check, apply] = matches(texts.join('\n'), /^ +(node ".*memfleet\.js" .*)$/gm).map(
          (command) => ({ name: 'Bash', input: { command } }),
        );
        return [first, read(planFile), check, apply][step++] ?? 'text';
      },
      async meanwhile(tmux) {
        expect(await tmux.waitFor('Do you want to proceed?')).toContain('--yes');
        expect(snapshot(sandbox.repo)).toEqual(before);
        tmux.send('Enter');
      },
    });
    expect(existsSync(sandbox.path('.claude/agents/general-purpose.md'))).toBe(true);
  });

  it('has the guard by the second session after init', async () => {
    const sandbox = createSandbox({ 'CLAUDE.md': '# Project\n' });
    await succeed(sandbox, ['init', '--plugin', '--yes']);
    await converse(sandbox, { replyTo: calling() });
    const file = sandbox.path('$MEMORY/key.md');
    const last = await converse(sandbox, { replyTo: calling(write(file, `ghp_${'a1B2c3D4e'.repeat(4)}`)) });
    expect(last?.toolResults).toEqual([
      expect.objectContaining({ isError: true, text: expect.stringContaining('GITHUB_TOKEN') }),
    ]);
    expect(existsSync(file)).toBe(false);
  });
});
