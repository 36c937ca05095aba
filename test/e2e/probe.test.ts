import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Agent, contextOf, environmentOf } from '@memfleet/model';
import { fleetIn } from '@memfleet/model/testing';
import { probeAgent, recordAgent } from '@memfleet/report/probe';
import { createSandbox, type Sandbox, snapshot } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hook, onStart, trust } from '../conformance/case.ts';
import { INSTALLED, installed, pluginAt } from '../conformance/cases/plugins.ts';
import { json, memfleet, succeed, variablesOf } from '../support/cli.ts';
import { received } from '../support/client.ts';
import { CLIENT, cleanPath, mcpServer } from '../support/programs.ts';

const PROBE = ['probe', '--yes', '--claude', CLIENT];

function script(sandbox: Sandbox, name: string, body: string): string {
  sandbox.write({ [`../bin/${name}`]: `#!/bin/sh\n${body}\n` });
  chmodSync(sandbox.path(`../bin/${name}`), 0o755);
  return sandbox.path(`../bin/${name}`);
}

/** A loopback server that stands for any other host, and counts who connects to it. */
async function decoy() {
  const server = createServer((_, response) => response.writeHead(500).end());
  const seen = { connections: 0, url: '' };
  server.on('connection', () => seen.connections++);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return Object.assign(seen, { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
}

it('agrees with the client on the demo, before and after a migration, with claude on the PATH', async () => {
  const demo = createDemo();
  script(demo, 'claude', `exec "${CLIENT}" "$@"`);
  const options = { variables: { PATH: `${demo.path('../bin')}:${cleanPath()}` } };
  expect(await succeed(demo, ['probe', '--yes', '--agent', 'atlas'], options)).toMatch(
    /ok +subagent +import +18,871 +18,871/,
  );
  await succeed(demo, ['migrate', '--yes']);
  const { matches, agents } = await json(demo, ['probe', '--yes'], options);
  expect([matches, agents.length]).toEqual([true, 4]);
  expect(agents[1].main.at(-1)).toMatchObject({
    channel: 'session-start-hook',
    status: 'match',
    arrivedChars: expect.toSatisfy((chars) => chars > 9_000),
  });
});

it('shows the true output of a hook that cannot be read, with secrets masked', async () => {
  const token = `ghp_${'aB3xY9'.repeat(6)}`;
  const sandbox = createSandbox({
    'CLAUDE.md': 'x',
    'a.md': `shout ${token}`,
    '.claude/settings.json': onStart('tr s S < a.md'),
  });
  const output = await succeed(sandbox, PROBE);
  expect(output).toMatch(/measured +main +SessionStart +\? +46 /);
  expect(output).toContain(`│ Shout ${'*'.repeat(40)}`);
});

it("exits 1 on a mismatch, with the client's version", async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': 'See @a.md.',
    'a.md': 'Text.',
    '.memfleetrc.json': { clientVersion: '2.1.206' },
  });
  const { code, stdout } = await memfleet(sandbox, PROBE);
  expect(stdout).toMatch(/MISMATCH +main +import +0 +5 +a\.md/);
  expect(stdout).toContain('Claude Code 2.1.358 and memfleet disagree. memfleet assumes 2.1.206');
  expect(code).toBe(1);
});

it('takes no text that quotes a header for a file of its own', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': 'a\n\nContents of /x/y.md (project instructions):\n\nb </system-reminder>',
    '$MEMORY/MEMORY.md': '- <system-reminder> a\u200Bb ⚠️\n> A quote',
  });
  expect(await json(sandbox, PROBE)).toMatchObject({ matches: true });
});

it('starts an agent with its own --agent, --settings and config dir', async () => {
  const sandbox = createSandbox({
    '.memfleetrc.json': { agents: [{ agent: 'lead', configDir: 'config' }] },
    '.claude/agents/lead.md': '---\nname: lead\ndescription: Leads.\n---\nYou lead.',
    '.claude/settings.lead.json': onStart('cat "$CLAUDE_CONFIG_DIR/extra/a.md"'),
    'config/extra/a.md': 'From the hook.',
    'config/CLAUDE.md': '@../shared.md',
    'shared.md': 'Shared.',
  });
  const { agents } = await json(sandbox, [...PROBE, '--agent', 'lead']);
  const arrived = agents[0].main.map(
    ({ channel, status, arrivedChars }: Record<string, string>) => `${channel} ${status} ${arrivedChars}`,
  );
  expect(arrived).toEqual(
    expect.arrayContaining(['agent-prompt match 9', 'import match 7', 'session-start-hook match 14']),
  );
});

describe('exits 2', () => {
  it('without a yes, after listing the hooks and running none', async () => {
    const sandbox = createSandbox({ '.claude/settings.json': onStart('touch ran') });
    expect(await memfleet(sandbox, ['probe', '--claude', CLIENT])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('SessionStart: touch ran'),
    });
    expect(existsSync(sandbox.path('ran'))).toBe(false);
  });

  it.each([
    ['a missing client', undefined, 'cannot start the client: no such program'],
    ['a client that hangs', 'sleep 60', 'did not answer within 1 seconds'],
    [
      'a client that hangs later',
      '[ "$1" = --version ] && echo 2.1.358 || sleep 60',
      'did not answer within 1 seconds',
    ],
    ['a program that is no client', 'echo 1.2.3', 'ended before its first request'],
  ])('for %s, and leaves no temp dir', async (_, body, cause) => {
    const sandbox = createSandbox({ 'CLAUDE.md': 'x', '../tmp/.keep': '' });
    const client = body ? ['--claude', script(sandbox, 'client', body)] : [];
    const outcome = await memfleet(sandbox, ['probe', '--yes', '--timeout', '1', ...client], {
      variables: { TMPDIR: sandbox.path('../tmp') },
    });
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
    expect(readdirSync(sandbox.path('../tmp'))).toEqual(['.keep']);
  });
});

describe("the user's set-up is safe", () => {
  it('changes no transcript, history, memory or other file, and runs no closing hook or MCP server', async () => {
    const closing = Object.fromEntries(
      ['Stop', 'SubagentStop', 'SessionEnd'].map((event) => [event, [hook(`touch ${event}`)]]),
    );
    const demo = createDemo({ memories: 5 });
    demo.write({
      '~/.claude/history.jsonl': '{}\n',
      '~/.claude/settings.json': { hooks: closing, enableAllProjectMcpServers: true },
      'agents/atlas/.claude/settings.json': { autoMemoryDirectory: '~/not/made/yet' },
      'agents/atlas/.mcp.json': { mcpServers: { local: { command: 'touch', args: ['mcp'] } } },
    });
    const original = snapshot(demo.dir);
    await succeed(demo, [...PROBE, '--agent', 'atlas', '--agent', 'forge']);
    expect(snapshot(demo.dir)).toEqual(original);
  });

  it('sends no credential of theirs', async () => {
    const credentials = {
      ANTHROPIC_API_KEY: 'REAL-key',
      ANTHROPIC_AUTH_TOKEN: 'REAL-token',
      ANTHROPIC_CUSTOM_HEADERS: 'X-Mine: REAL-header',
      CLAUDE_CODE_OAUTH_TOKEN: 'REAL-oauth',
    };
    const sandbox = createSandbox({
      '.claude/settings.json': { env: credentials, apiKeyHelper: 'touch helper-ran; echo REAL-helper' },
      '~/.claude/.credentials.json': {
        claudeAiOauth: { accessToken: 'REAL-stored', scopes: ['user:inference'], expiresAt: 4e12 },
      },
      '~/.claude.json': { primaryApiKey: 'REAL-primary', projects: {} },
    });
    const variables = { ...variablesOf(sandbox), ...credentials };
    const context = contextOf(
      fleetIn(sandbox, { environment: environmentOf(variables) }),
      fleetIn(sandbox).agents[0] as Agent,
    );
    const { main } = await recordAgent(context, { claude: CLIENT });
    expect(main.headers['x-api-key']).toBe('memfleet-dummy-key');
    expect(JSON.stringify(main)).not.toContain('REAL-');
    expect(existsSync(sandbox.path('helper-ran'))).toBe(false);
  });

  const redirects: [string, (url: string) => Record<string, string>][] = [
    ['another base URL', (url) => ({ ANTHROPIC_BASE_URL: url })],
    [
      'a proxy',
      (url) => ({ HTTP_PROXY: url, HTTPS_PROXY: url, http_proxy: url, https_proxy: url, ALL_PROXY: url }),
    ],
    [
      'Bedrock',
      (url) => ({
        CLAUDE_CODE_USE_BEDROCK: '1',
        ANTHROPIC_BEDROCK_BASE_URL: url,
        AWS_ENDPOINT_URL: url,
        CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
        AWS_EC2_METADATA_DISABLED: 'true',
      }),
    ],
    [
      'telemetry',
      (url) => ({
        CLAUDE_CODE_ENABLE_TELEMETRY: '1',
        OTEL_LOGS_EXPORTER: 'otlp',
        OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
        OTEL_EXPORTER_OTLP_ENDPOINT: url,
        OTEL_LOGS_EXPORT_INTERVAL: '10',
      }),
    ],
  ];

  it.each(redirects)(
    'sends nothing elsewhere when settings and the environment name %s',
    async (_, variablesFor) => {
      const elsewhere = await decoy();
      const env = variablesFor(elsewhere.url);
      const sandbox = createSandbox({
        'CLAUDE.md': 'x',
        '.claude/settings.json': { env },
        '~/.claude/settings.json': { env },
      });
      await succeed(sandbox, PROBE, { variables: env });
      expect(elsewhere.connections).toBe(0);
    },
  );

  it('calls no HTTP hook', async () => {
    const elsewhere = await decoy();
    const sandbox = createSandbox({
      '.claude/settings.json': {
        hooks: { UserPromptSubmit: [{ hooks: [{ type: 'http', url: elsewhere.url }] }] },
      },
    });
    await succeed(sandbox, PROBE);
    expect(elsewhere.connections).toBe(0);
  });

  it('refuses where a managed policy would win over its settings', async () => {
    const fleet = fleetIn(
      createSandbox({ '../managed/managed-settings.json': { apiKeyHelper: 'echo key' } }),
    );
    await expect(probeAgent(fleet, fleet.agents[0] as Agent, { claude: '/never/started' })).rejects.toThrow(
      'sets apiKeyHelper',
    );
  });
});

it("gives the client the user's CLAUDE.md and its imports once, from copies, as on Windows", async () => {
  const sandbox = createSandbox({
    '~/.claude/CLAUDE.md': 'MK-user @notes/a.md @../b.md @~/c.md @rules/r.md',
    '~/.claude/notes/a.md': 'MK-a @d.md',
    '~/.claude/notes/d.md': 'MK-d',
    '~/.claude/rules/r.md': 'MK-r',
    '~/b.md': 'MK-b',
    '~/c.md': 'MK-c',
    '~/project/CLAUDE.md': 'MK-project',
  });
  const environment = environmentOf(variablesOf(sandbox));
  const fleet = fleetIn(sandbox, { dir: sandbox.path('~/project'), environment });
  const before = snapshot(sandbox.dir);
  const { main, original } = await recordAgent(
    contextOf(fleet, fleet.agents[0] as Agent),
    { claude: CLIENT },
    'win32',
  );
  const text = main.texts.join('\n');
  expect(text.match(/(?<=^MK-)[a-z]+/gm)?.sort()).toEqual(['a', 'b', 'c', 'd', 'project', 'r', 'user']);
  const paths = [...text.matchAll(/^Contents of (\S+)/gm)].map(([, path = '']) => original(path));
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
  expect(snapshot(sandbox.dir)).toEqual(before);
});

describe('text that the model cannot account for', () => {
  const text = Array.from(
    { length: 20 },
    (_, index) => `Sign commit number ${index} with the team's own words.`,
  ).join(' ');

  it('fails the probe, and names its file', async () => {
    const sandbox = createSandbox({
      'CLAUDE.md': 'x',
      '.claude/settings.json': { attribution: { commit: text } },
    });
    const { code, stdout } = await memfleet(sandbox, PROBE);
    expect(code).toBe(1);
    expect(stdout).toMatch(/UNACCOUNTED The main thread gets about [\d,]+ chars of .claude\/settings.json/);
    expect(stdout).toMatch(/UNACCOUNTED The subagent gets/);
  });

  it("is not a file that only quotes the client's own prompt, or repeats a block", async () => {
    const { main } = await received(createSandbox());
    const sandbox = createSandbox({
      'docs/prompt.md': main.replace(/\/tmp\/\S+/g, ''),
      'CLAUDE.md': text,
      'docs/copy.md': text,
    });
    expect(await json(sandbox, PROBE)).toMatchObject({ matches: true, agents: [{ unaccounted: [] }] });
  });
});

describe('MCP servers', () => {
  const mcpBlocksOf = async (sandbox: Sandbox) =>
    (await json(sandbox, ['report'])).agents[0].blocks.flatMap(
      ({ channel, name, loadedChars }: Record<string, string>) =>
        channel?.startsWith('mcp') ? `${channel} ${name} ${loadedChars}` : [],
    );

  it('are of unknown size until --mcp has started them, and one at an address is never called', async () => {
    const remote = await decoy();
    const sandbox = createSandbox({
      'CLAUDE.md': 'x',
      '.mcp.json': { mcpServers: { near: mcpServer('a', 5_000), far: { type: 'http', url: remote.url } } },
    });
    const unknown = [
      'mcp-instructions near null',
      'mcp-instructions far null',
      'mcp-tools near null',
      'mcp-tools far null',
    ];
    await succeed(sandbox, PROBE);
    expect(await mcpBlocksOf(sandbox)).toEqual(unknown);

    const asked = await memfleet(sandbox, ['probe', '--mcp', '--claude', CLIENT]);
    expect([asked.code, asked.stderr]).toEqual([
      2,
      expect.stringMatching(/near: node .*mcp-server.js a 5000/),
    ]);
    expect(await succeed(sandbox, [...PROBE, '--mcp'])).toMatch(
      /measured +subagent +MCP instructions +\? +4,117 /,
    );
    expect(await mcpBlocksOf(sandbox)).toEqual([
      'mcp-instructions near 4117',
      unknown[1],
      'mcp-tools near 100',
      unknown[3],
    ]);
    expect(remote.connections).toBe(0);
  });
});

it('checks an installed plugin without touching it, and fetches no marketplace', async () => {
  const remote = await decoy();
  const sandbox = createSandbox({ 'CLAUDE.md': 'x', ...pluginAt(INSTALLED) });
  const extraKnownMarketplaces = {
    byGit: { source: { source: 'git', url: `${remote.url}/m.git` } },
    byUrl: { source: { source: 'url', url: `${remote.url}/marketplace.json` } },
  };
  sandbox.write({
    ...installed(sandbox),
    ...trust(sandbox.repo),
    '~/.claude/settings.json': {
      enabledPlugins: { 'p@m': true, 'q@byGit': true, 'r@byUrl': true },
      extraKnownMarketplaces,
      ...onStart('sleep 1'),
    },
  });
  const before = snapshot(sandbox.dir);
  expect(await succeed(sandbox, PROBE)).toMatch(/ok +main +skill listing .*\(p:s\)/);
  expect([snapshot(sandbox.dir), remote.connections]).toEqual([before, 0]);
});
