import { chmodSync, existsSync } from 'node:fs';
import { projectKey } from '@memfleet/model/claude-code';
import { expect } from 'vitest';
import { CLIENT, CLIENT_VERSION, mcpServer } from '../../support/programs.ts';
import type { FlagCase, Trial } from '../trial.ts';

const SCOUT = {
  '.claude/agents/scout.md': '---\nname: scout\ndescription: Looks around\n---\nWear green.\n',
};

const each = <Item>(items: Item[], key: keyof Item) => items.map((item) => item[key]);

/** A client that is this shell script. */
function clientThat(trial: Trial, script: string): string {
  trial.write({ '../client': `#!/bin/sh\n${script}\n` });
  chmodSync(trial.path('../client'), 0o755);
  return trial.path('../client');
}

function sessionOf(trial: Trial, id: string, daysAgo: number) {
  const cwd = trial.path('.');
  const timestamp = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
  const reply = { type: 'assistant', cwd, timestamp, message: { id, usage: { output_tokens: 7 } } };
  return { [`$SESSIONS/${projectKey(cwd)}/${id}.jsonl`]: `${JSON.stringify(reply)}\n` };
}

/** The commands that only read: lint, report and probe. */
export const READING: Record<string, FlagCase> = {
  async 'lint --format'(trial) {
    const printed = async (format: string) => (await trial.run('--format', format)).stdout;
    expect(await printed('text')).toMatch(/^error shared-memory /);
    expect(JSON.parse(await printed('json')).findings[0].rule).toBe('shared-memory');
    expect(JSON.parse(await printed('sarif')).runs[0].results[0].ruleId).toBe('shared-memory');
    expect(await printed('github')).toMatch(/^::error file=/);
    expect(await printed('markdown')).toContain('| error | shared-memory |');
  },

  async 'lint --agent'(trial) {
    expect((await trial.run('--agent', 'ann')).stdout).toContain('inherited-budget');
    expect((await trial.run('--agent', 'bob')).stdout).not.toContain('inherited-budget');
  },

  async '--max-warnings'(trial) {
    await trial.other('split', '--yes');
    expect((await trial.run('--max-warnings', '9')).code).toBe(0);
    expect((await trial.run('--max-warnings', '0')).code).toBe(1);
  },

  async '--write-baseline'(trial) {
    expect((await trial.run('--write-baseline')).code).toBe(0);
    expect(trial.read('.memfleet-baseline.json')).toContain('shared-memory');
  },

  async '--baseline'(trial) {
    await trial.other('lint', '--write-baseline', 'known.json');
    expect((await trial.run()).code).toBe(1);
    expect(await trial.json('--baseline', 'known.json')).toMatchObject({ findings: [] });
  },

  async '--fix'(trial) {
    trial.write({ '.claude/settings.json': '{ "model": "opus", }\n' });
    await trial.run('--fix', '--yes');
    expect(JSON.parse(trial.read('.claude/settings.json'))).toEqual({ model: 'opus' });
  },

  async '--explain'(trial) {
    expect((await trial.run('--explain', 'hook-cap')).stdout).toMatch(/^## hook-cap\n.*Bad:.*Good:/s);
  },

  async 'report --format'(trial) {
    expect(each((await trial.json()).agents, 'name')).toEqual(['repo', 'ann', 'bob']);
    expect((await trial.run('--format', 'markdown')).stdout).toMatch(/^### /);
  },

  async 'report --agent'(trial) {
    expect(each((await trial.json('--agent', 'bob', '--agent', 'ann')).agents, 'name').sort()).toEqual([
      'ann',
      'bob',
    ]);
  },

  async '--spawns'(trial) {
    const daily = async (spawns: string) =>
      (await trial.json('--spawns', spawns)).agents[1].spawns.tokensPerDay;
    expect(await daily('20')).toBeCloseTo(2 * (await daily('10')), -1);
    expect(await daily('10')).toBeGreaterThan(0);
  },

  async '--show'(trial) {
    expect((await trial.run('--show', 'main', '--agent', 'bob')).stdout).toContain('You are Bob.');
  },

  async 'report --usage'(trial) {
    trial.write(sessionOf(trial, 'new', 0));
    expect((await trial.json('--usage')).usage.agents).toMatchObject([
      { name: 'repo', measured: { tokens: { output: 7 } } },
    ]);
  },

  async 'report --since'(trial) {
    trial.write({ ...sessionOf(trial, 'new', 0), ...sessionOf(trial, 'old', 40) });
    const sessionsSince = async (when: string) =>
      (await trial.json('--since', when)).usage.agents[0].measured.sessions;
    expect([await sessionsSince('2w'), await sessionsSince('2020-01-31')]).toEqual([1, 2]);
  },

  async 'report --changed'(trial) {
    trial.write(sessionOf(trial, 'new', 0));
    expect((await trial.json('--changed', '2020-01-31')).usage.bill.receipt).toMatchObject({
      command: null,
      time: '2020-01-31T00:00:00.000Z',
    });
  },

  async 'report --out'(trial) {
    await trial.run('--format', 'html', '--out', 'page.html');
    expect(trial.read('page.html')).toMatch(/^<!doctype html>/);
  },

  async 'report --with-text'(trial) {
    trial.write(SCOUT);
    expect((await trial.run('--format', 'html')).stdout).not.toContain('Wear green.');
    expect((await trial.run('--format', 'html', '--with-text')).stdout).toContain('Wear green.');
  },

  async 'probe --mcp'(trial) {
    trial.write({ '.mcp.json': { mcpServers: { near: mcpServer('a') } } });
    const { agents } = await trial.probe('--mcp');
    expect(agents[0].main).toContainEqual(
      expect.objectContaining({ channel: 'mcp-instructions', status: 'measured' }),
    );
  },

  async 'report --subagent'(trial) {
    trial.write(SCOUT);
    expect((await trial.run('--subagent', 'scout', '--agent', 'bob')).stdout).toContain('Wear green.');
  },

  async 'report --bare'(trial) {
    const { code, stdout } = await trial.run('--bare', '--show', 'main', '--agent', 'bob');
    expect(code).toBe(0);
    expect(stdout).not.toContain('You are Bob.');
  },

  async 'probe --yes'(trial) {
    const args = ['--claude', CLIENT, '--agent', 'bob'];
    expect(await trial.run(...args)).toMatchObject({ code: 2, stdout: '' });
    expect((await trial.run(...args, '--yes')).stdout).toContain('sends what memfleet expects');
  },

  async 'probe --format'(trial) {
    expect(await trial.probe()).toMatchObject({ clientVersion: CLIENT_VERSION, matches: true });
  },

  async 'probe --agent'(trial) {
    expect(each((await trial.probe()).agents, 'name')).toEqual(['bob']);
  },

  async 'probe --subagent'(trial) {
    trial.write(SCOUT);
    const { agents } = await trial.probe('--subagent', 'scout');
    expect(each(agents[0].subagent, 'path')).toContain(trial.path('.claude/agents/scout.md'));
  },

  async 'probe --bare'(trial) {
    const { matches, agents } = await trial.probe('--bare');
    expect(matches).toBe(true);
    expect(agents[0].main.filter(({ arrivedChars }: { arrivedChars: number }) => arrivedChars > 0)).toEqual(
      [],
    );
  },

  async 'report --client'(trial) {
    trial.write({ 'GEMINI.md': 'Use @types/node.\n' });
    const { launches } = await trial.json('--client', 'gemini');
    expect(each(launches[0].files, 'path')).toEqual([trial.path('GEMINI.md')]);
    expect((await trial.run('--client', 'gemini')).stdout).toContain('@types/node');
  },

  async 'probe --client'(trial) {
    const { code, stderr } = await trial.run('--client', 'codex');
    expect(code).toBe(2);
    expect(stderr).toContain('Install Codex');
  },

  async '--program'(trial) {
    const { stderr } = await trial.run(
      '--client',
      'codex',
      '--program',
      clientThat(trial, 'echo "out of order"'),
    );
    expect(stderr).toContain('Codex ended before its first request: out of order');
  },

  async '--claude'(trial) {
    const client = clientThat(trial, `touch "${trial.path('../ran')}"; exec "${CLIENT}" "$@"`);
    expect((await trial.run('--yes', '--agent', 'bob', '--claude', client)).code).toBe(0);
    expect(existsSync(trial.path('../ran'))).toBe(true);
  },

  async '--timeout'(trial) {
    const { stderr } = await trial.run('--yes', '--claude', clientThat(trial, 'sleep 20'), '--timeout', '1');
    expect(stderr).toContain('did not answer within 1 second');
  },
};
