import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmdirSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

interface TmuxOptions {
  /** The tmux executable. */
  program: string;
  cwd: string;
  /** All the environment that the shell gets. */
  variables: Record<string, string | undefined>;
}

const POLL_MS = 25;
const PATIENCE_MS = 30_000;

/** A shell in a real terminal of 80×24, on a tmux server of its own. */
export class Tmux {
  readonly #options: TmuxOptions;
  readonly #socket = join(mkdtempSync(join(tmpdir(), 'tmux-')), 's');

  constructor(options: TmuxOptions) {
    this.#options = options;
    this.command(
      '-f',
      '/dev/null',
      'new-session',
      '-d',
      '-x',
      '80',
      '-y',
      '24',
      '-c',
      options.cwd,
      'env',
      'PS1=$ ',
      'HISTFILE=',
      'bash',
      '--norc',
    );
    this.command('set', 'status', 'off');
  }

  command(...args: string[]): string {
    const { program, variables } = this.#options;
    return execFileSync(program, ['-u', '-S', this.#socket, ...args], {
      env: { LANG: 'C.UTF-8', SHELL: '/bin/sh', ...variables },
      encoding: 'utf8',
    });
  }

  /** Each is a key's name, such as `Enter`, or text. */
  send(...keys: string[]): void {
    this.command('send-keys', '--', ...keys);
  }

  screen(...flags: string[]): string {
    return this.command('capture-pane', '-p', ...flags).trimEnd();
  }

  /** Waits until the screen shows `wanted`, and gives the screen. Lines that the terminal wrapped are joined. */
  async waitFor(wanted: string | RegExp): Promise<string> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(POLL_MS)) {
      const screen = this.screen('-J');
      if (typeof wanted === 'string' ? screen.includes(wanted) : wanted.test(screen)) return screen;
    }
    throw new Error(`The screen never showed ${wanted}:\n${this.screen()}`);
  }

  close(): void {
    this.command('kill-server');
    // Not rmSync: once Node has taken the stat of a socket, its next import does not resolve links.
    unlinkSync(this.#socket);
    rmdirSync(dirname(this.#socket));
  }
}
