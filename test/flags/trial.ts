import { existsSync, readFileSync } from 'node:fs';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { expect } from 'vitest';
import { memfleet, type Outcome } from '../support/cli.ts';
import { CLIENT } from '../support/programs.ts';
import { FLEET, OPENCLAW, OVER_BUDGET, WITH_STORES } from './fleet.ts';

const EDITOR = `node -e "fs.appendFileSync(process.argv[1], 'Not in August.')"`;

/** What a command needs, besides the fleet, to have something to do. */
interface Setting {
  tree?: Tree;
  /** A command that is applied first. */
  after?: string;
  /** What changes after that. */
  since?: Tree;
  args?: (sandbox: Sandbox) => string[];
}

const SETTINGS: Record<string, Setting> = {
  distill: { after: 'pointers' },
  slim: { tree: { ...FLEET, ...OVER_BUDGET } },
  eject: { after: 'pointers' },
  undo: { after: 'split' },
  port: { tree: OPENCLAW, args: ({ path }) => [path('~/.openclaw')] },
  'memory list': { tree: WITH_STORES },
  'memory browse': { tree: WITH_STORES },
  'memory search': { tree: WITH_STORES, args: () => ['deploy'] },
  'memory move': { tree: WITH_STORES, args: () => ['deploy*', '--to', 'repo'] },
  'memory share': { tree: WITH_STORES, args: () => ['deploy*'] },
  'memory pin': { tree: WITH_STORES, args: () => ['deploy*'] },
  'memory forget': { tree: WITH_STORES, args: () => ['deploy*'] },
  'memory edit': { tree: WITH_STORES, args: () => ['deploy-bob.md'] },
  'memory recall': { tree: WITH_STORES, args: () => ['--auto'] },
  'memory tidy': { tree: WITH_STORES },
  'memory log': { tree: WITH_STORES, after: 'sync' },
  'memory restore': {
    tree: WITH_STORES,
    after: 'sync',
    since: { '~/stores/ann/MEMORY.md': '- Use tabs.\n', '~/stores/bob/MEMORY.md': '- Use tabs.\n' },
    args: () => ['*'],
  },
  sync: { tree: WITH_STORES },
  'agent add': { args: () => ['cat'] },
  'agent rename': {
    tree: { ...WITH_STORES, '.memfleetrc.json': { agents: [{ dir: 'agents/bob' }] } },
    args: () => ['bob', 'rob'],
  },
  'agent retire': { tree: WITH_STORES, args: () => ['bob'] },
};

/** Checks the effect of one flag. It is run once for each command that has the flag. */
export type FlagCase = (trial: Trial) => Promise<void>;

/** One command in a fleet of its own. */
export class Trial {
  readonly command: string;
  /** Every argument that the command was given. */
  readonly given: string[] = [];
  #sandbox: Sandbox;
  #setting: Setting;
  #isPrepared = false;

  constructor(command: string) {
    this.command = command;
    this.#setting = SETTINGS[command] ?? {};
    this.#sandbox = createSandbox(this.#setting.tree ?? FLEET);
  }

  get dir(): string {
    return this.#sandbox.dir;
  }

  /** In place of the usual fleet, and with no arguments but the case's own. */
  startFrom(sandbox: Sandbox): void {
    this.#sandbox = sandbox;
    this.#setting = {};
  }

  path = (name: string): string => this.#sandbox.path(name);
  write = (tree: Tree): void => this.#sandbox.write(tree);

  /** Empty if there is no such file. */
  read = (name: string): string => (existsSync(this.path(name)) ? readFileSync(this.path(name), 'utf8') : '');

  /** Any command, to set the scene or to look at the result. */
  other(...args: string[]): Promise<Outcome> {
    return memfleet(this.#sandbox, args, { variables: { EDITOR } });
  }

  /** Brings the fleet to where the command has something to do. `run` does so by itself. */
  async prepare(): Promise<void> {
    const { after, since = {} } = this.#setting;
    if (after && !this.#isPrepared) expect(await this.other(after, '--yes')).toMatchObject({ code: 0 });
    if (!this.#isPrepared) this.write(since);
    this.#isPrepared = true;
  }

  async run(...args: string[]): Promise<Outcome> {
    await this.prepare();
    this.given.push(...args);
    return this.other(...this.command.split(' '), ...(this.#setting.args?.(this.#sandbox) ?? []), ...args);
  }

  async json(...args: string[]) {
    const { code, stdout, stderr } = await this.run(...args, '--format', 'json');
    expect([0, 1], stderr).toContain(code);
    return JSON.parse(stdout);
  }

  /** Gives the plan, and fails unless it changed something. */
  async apply(...args: string[]) {
    const plan = await this.json(...args, '--yes');
    expect(plan.applied).toBe(true);
    return plan;
  }

  /** The real client, for one agent. */
  probe(...args: string[]) {
    return this.json('--yes', '--claude', CLIENT, '--agent', 'bob', ...args);
  }

  /** All the text that an agent's thread is given, by the model. */
  async context(agent: string, thread: 'main' | 'subagent' = 'main'): Promise<string> {
    const { code, stdout, stderr } = await this.other('report', '--agent', agent, '--show', thread);
    expect(code, stderr).toBe(0);
    return stdout;
  }
}
