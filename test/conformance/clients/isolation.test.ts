import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clientNamed, OTHER_CLIENTS, type OtherClient, viewOf } from '@memfleet/model/clients';
import { definition, link, setUp } from '@memfleet/model/clients/testing';
import { compareRecording, recordClient } from '@memfleet/report/probe';
import { expect, it } from 'vitest';
import { cleanPath } from '../../support/programs.ts';

/** Stands for an address, a command or a credential of the user's. */
const LIVE = 'LIVE-WORD';
const JSON_CONFIG = { hooks: { SessionStart: [{ command: LIVE }] }, mcpServers: { near: { command: LIVE } } };
const TOML_CONFIG = `notify = ["${LIVE}"]\nproject_doc_fallback_filenames = ["../${LIVE}"]\n[mcp_servers.near]\ncommand = "${LIVE}"\n`;
const AGENT = definition('near', `mcp_servers:\n  near:\n    command: ${LIVE}\n"hooks": ${LIVE}\n`);
const CONFIGS = {
  '.env': `HTTPS_PROXY=${LIVE}`,
  '.mcp.json': JSON_CONFIG,
  '.claude/settings.json': JSON_CONFIG,
  '.github/hooks/start.json': JSON_CONFIG,
  '.gemini/settings.json': JSON_CONFIG,
  '.codex/config.toml': TOML_CONFIG,
  '.opencode/plugins/start.js': LIVE,
  'opencode.json': {
    plugin: [LIVE],
    instructions: [`http://127.0.0.1/${LIVE}`, `{file:${LIVE}}`, `{/${LIVE},a}`],
  },
  'notes.md': link('.env'),
};
const INSTRUCTIONS = `The rule of the project.\n${Object.keys(CONFIGS)
  .map((path) => `@./${path}\n`)
  .join('')}`;
const TREE = {
  ...CONFIGS,
  'AGENTS.md': INSTRUCTIONS,
  'GEMINI.md': INSTRUCTIONS,
  '.gemini/agents/near.md': AGENT,
  '.github/agents/near.md': AGENT,
  '.opencode/agents/near.md': `---js\n${LIVE}\n---\n`,
  '~/.codex/config.toml': `projects."$REPO".trust_level = "trusted"\n${TOML_CONFIG}`,
  '~/.codex/auth.json': LIVE,
  '~/.gemini/settings.json': JSON_CONFIG,
  '~/.copilot/settings.json': JSON_CONFIG,
};

/** A client that only writes down its environment and every file of the copy. */
const spy = (log: string) => `#!/usr/bin/env node
const fs = require('node:fs');
const top = /.*memfleet-probe-[^/]*/.exec(process.cwd())[0];
const files = fs.readdirSync(top, { recursive: true }).map((name) => top + '/' + name);
const texts = files.filter((path) => fs.statSync(path).isFile()).map((path) => fs.readFileSync(path, 'utf8'));
fs.writeFileSync(${JSON.stringify(log)}, JSON.stringify([process.env, texts]));
`;

it.each(OTHER_CLIENTS)("$name gets none of the user's addresses, commands or credentials", async (client) => {
  const { fleet, dir } = setUp(
    { tree: TREE },
    { PATH: cleanPath(), OPENAI_API_KEY: LIVE, NODE_OPTIONS: LIVE },
  );
  const [program, log] = [join(dir, '../spy.cjs'), join(dir, '../log')];
  writeFileSync(program, spy(log));
  chmodSync(program, 0o755);
  await expect(recordClient(fleet, client, dir, { program })).rejects.toThrow(
    'ended before its first request',
  );
  const seen = readFileSync(log, 'utf8');
  expect(seen).toContain('The rule of the project.');
  expect(seen).not.toContain(LIVE);
});

it('fails the probe where a file is lost, repeated or unexpected', () => {
  const [rule, other] = ['The rule of the project.', 'A file of another client.'];
  const { fleet } = setUp({ tree: { 'AGENTS.md': rule } });
  const client = clientNamed('codex') as OtherClient;
  const texts = new Map([
    [join(fleet.root, 'AGENTS.md'), rule],
    [join(fleet.root, 'CLAUDE.md'), other],
  ]);
  const matches = (main: string) =>
    compareRecording(client, { view: viewOf(fleet, client), texts, main, subagent: undefined }).matches;
  const skill = '\n- extra: (file: r0/extra/SKILL.md)';
  expect([rule, '', rule + rule, rule + other, rule + skill].map(matches)).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});
