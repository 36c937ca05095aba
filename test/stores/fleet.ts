import { appendFileSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Agent, environmentOf, loadFleet, storeOf } from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { expect } from 'vitest';
import { BIN, json, run, succeed, variablesOf } from '../support/cli.ts';

export const noteBy = (session: string, text: string, type = 'project'): string =>
  `---\nmetadata:\n  type: ${type}\n  originSessionId: ${session}\n---\n${text}\n`;

export const AGENTS: Tree = { 'agents/ann/CLAUDE.md': 'Ann\n', 'agents/bob/CLAUDE.md': 'Bob\n' };

/** One memory for the root and for each agent, and one that nobody is known to own. */
export const MEMORIES: Tree = {
  '$MEMORY/MEMORY.md':
    '- [A](a.md) — of ann\n- [B](b.md) — of bob\n- [R](r.md) — of the root\n- [U](u.md) — of nobody\n',
  '$MEMORY/a.md': noteBy('ann', 'Apples.'),
  '$MEMORY/b.md': noteBy('bob', 'Berries.'),
  '$MEMORY/r.md': noteBy('root', 'Roots.'),
  '$MEMORY/u.md': 'Unknown.\n',
};

export const textAt = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/** Longer than a tick of the clock that stamps files. */
export const aMomentLater = (): Promise<void> => setTimeout(15);

/** A repo in a sandbox's home, driven through the built command. */
export class Repo {
  readonly sandbox: Sandbox;
  dir: string;

  constructor(sandbox: Sandbox, dir = sandbox.repo) {
    this.sandbox = sandbox;
    this.dir = dir;
  }

  /** With a session of the root, of ann and of bob, each named after its agent. */
  static with(tree: Tree = {}, repoName = 'repo'): Repo {
    const repo = new Repo(createSandbox({ ...AGENTS, ...MEMORIES, ...tree }, { repoName }));
    for (const name of ['ann', 'bob']) repo.addSession(name, `agents/${name}`);
    repo.addSession('root', '.');
    return repo;
  }

  addSession(sessionId: string, launchDir: string): void {
    const cwd = join(this.dir, launchDir);
    this.sandbox.write({
      [`$SESSIONS/${projectKey(cwd)}/${sessionId}.jsonl`]: `${JSON.stringify({ type: 'user', cwd, sessionId })}\n`,
    });
  }

  path = (name: string): string => join(this.dir, name);
  run = (...args: string[]): Promise<string> => succeed(this.sandbox, args, { cwd: this.dir });
  json = (...args: string[]) => json(this.sandbox, args, { cwd: this.dir });

  /** The root is `.`. */
  store(name: string): string {
    const fleet = loadFleet({ dir: this.dir, environment: environmentOf(this.sandbox.variables) });
    return storeOf(
      fleet,
      fleet.agents.find((agent) => (name === '.' ? agent.isRoot : agent.name === name)) as Agent,
    );
  }

  read = (name: string, file = 'MEMORY.md'): string => textAt(join(this.store(name), file));

  /** The ends of the index's lines, less the one for unsorted copies. */
  lines = (name: string): string[] =>
    [...this.read(name).matchAll(/^- (?!\[Unsorted).* — (.*)/gm)].map(([, words]) => words as string);

  save(name: string, file: string, text: string, words?: string): void {
    const store = this.store(name);
    this.sandbox.write({ [`~/${store.slice(this.sandbox.home.length)}/${file}`]: text });
    if (words) appendFileSync(join(store, 'MEMORY.md'), `- [Note](${file}) — ${words}\n`);
  }

  moveTo(name: string): void {
    const target = join(this.sandbox.dir, name);
    renameSync(this.dir, target);
    this.dir = target;
  }

  findings = async (): Promise<string[]> =>
    (await this.json('lint')).findings.map(
      ({ severity, rule }: Record<string, string>) => `${severity} ${rule}`,
    );

  /** Pastes a command from the advice of a rule's first finding into a shell. */
  async followAdvice(rule: string, which = 0): Promise<void> {
    const { findings } = await this.json('lint');
    const { fix } = findings.find((finding: { rule: string }) => finding.rule === rule);
    const command = [...fix.matchAll(/`memfleet (.*?)`/g)][which]?.[1];
    const outcome = await run('sh', ['-c', `node "$0" ${command} --yes`, BIN], {
      cwd: this.dir,
      variables: variablesOf(this.sandbox),
    });
    expect(outcome, outcome.stderr).toMatchObject({ code: 0 });
  }
}
