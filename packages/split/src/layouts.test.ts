import { readFileSync, rmSync } from 'node:fs';
import { projectKey } from '@memfleet/model/claude-code';
import { capIndex } from '@memfleet/model/store';
import { addSession } from '@memfleet/model/testing';
import { describe, expect, it } from 'vitest';
import { splitFleet, topic } from './testing.ts';

const STORE = {
  '$MEMORY/MEMORY.md': '- [A](a.md)\n- [U](u.md)\n',
  '$MEMORY/a.md': topic('a'),
  '$MEMORY/u.md': topic(undefined),
};
const messagesOf = ({ notes }: { notes: { message: string }[] }) =>
  notes.map(({ message }) => message).join('\n');
const definition = (name: string, fields = '') => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: d\n${fields}\n---\n`,
});

it("moves a teammate's own shared store to the dirs that the settings already name", async () => {
  const fleet = splitFleet({
    ...STORE,
    ...Object.fromEntries(
      ['a', 'b'].map((name) => [
        `agents/${name}/.claude/settings.json`,
        { autoMemoryDirectory: `~/.claude/memfleet/repo-other/${name}` },
      ]),
    ),
  });
  fleet.write({ '~/.claude/memfleet/repo-other/a/MEMORY.md': '- Saved after the pull.\n' });
  const { changes } = await fleet.split();
  expect(changes.filter(({ path }) => path.startsWith(fleet.repo))).toEqual([]);
  expect(fleet.read('a')).toMatch(/^- \[Unsorted.*\n- Saved after the pull\.\n- \[A\]\(a\.md\)\n$/);
  expect(fleet.read('b', 'unsorted/u.md')).toBeDefined();
});

it('adopts the store of a repo that was moved, with the sessions of its old path', async () => {
  const fleet = splitFleet({});
  const old = `$SESSIONS/${projectKey(fleet.path('../old'))}/memory`;
  fleet.write({
    [`${old}/MEMORY.md`]: '- [B](b.md)\n- [R](r.md)\n- Whose?\n',
    [`${old}/b.md`]: topic('old-b'),
    [`${old}/r.md`]: topic('old-root'),
  });
  addSession(fleet, '../old/agents/b', 'old-b');
  addSession(fleet, '../old', 'old-root');
  await fleet.split({ from: fleet.path(old) });
  expect([
    fleet.read('b', 'b.md'),
    fleet.read('repo', 'r.md'),
    fleet.read('repo', 'unsorted/MEMORY.md'),
  ]).toEqual([topic('old-b'), topic('old-root'), '- Whose?\n']);
  expect(fleet.plan({ from: fleet.path(old) }).changes).toEqual([]);
  expect(fleet.plan().changes).toEqual([]);
});

it('gives agents that share a launch dir a settings file each, and the command that starts them', async () => {
  const fleet = splitFleet({ ...definition('lead'), '$MEMORY/l.md': topic('s') });
  addSession(fleet, '.', 's', [{ type: 'agent-setting', agentSetting: 'lead' }]);
  expect(messagesOf(await fleet.split())).toContain(
    'start lead with: claude --agent lead --settings .claude/settings.lead.json',
  );
  expect(fleet.read('lead', 'l.md')).toBe(topic('s'));
  rmSync(fleet.path(`$SESSIONS/${projectKey(fleet.repo)}/s.jsonl`));
  expect(fleet.storeOf('lead')).toMatch(/\/lead-\w{8}$/);
  expect(messagesOf(fleet.plan({ mainOnly: true }))).toContain(
    'repo keeps auto-memory: a hook in its settings would print its index for lead too.',
  );
});

it('writes local settings on request, and for a client that reads no others', async () => {
  for (const [tree, options] of [
    [{}, { local: true }],
    [{ '.memfleetrc.json': { clientVersion: '2.1.119' } }, {}],
  ] as const) {
    const fleet = splitFleet(tree);
    await fleet.split(options);
    expect(readFileSync(fleet.path('agents/a/.claude/settings.local.json'), 'utf8')).toContain(
      'autoMemoryDirectory',
    );
  }
});

it('reports dangling links, and links that will cross owners', () => {
  const fleet = splitFleet({
    '$MEMORY/MEMORY.md': '- [Gone](gone.md)\n',
    '$MEMORY/a.md': topic('a', '[[b]] [[a2]] [[later]]'),
    '$MEMORY/a2.md': topic('a'),
    '$MEMORY/b.md': topic('b'),
  });
  expect(messagesOf(fleet.plan())).toMatch(
    /1 dangling link.*gone\.md\.\n1 link will cross owners.*: a\.md → b\.md\./,
  );
});

it('names the subagents that --main-only would take their own memory from', () => {
  const fleet = splitFleet({ ...definition('keeper', 'memory: user'), ...definition('plain') });
  expect(messagesOf(fleet.plan({ mainOnly: true }, ['a']))).toContain(
    'these subagents of a lose their own memory: keeper.',
  );
});

it('compacts an index under its cap and drops nothing, and a folded entry can still follow its file', async () => {
  const lines = Array.from({ length: 450 }, (_, index) =>
    index === 0 ? '- [U](u.md)' : `- Fact number ${index}.`,
  );
  const fleet = splitFleet({
    '$MEMORY/MEMORY.md': `# Memory\n\n${lines.join('\n')}\n`,
    '$MEMORY/u.md': topic(undefined),
  });
  const reachable = () => {
    const { loaded, text } = capIndex(fleet.read('repo')?.trim() ?? '');
    expect(loaded).toBe(text);
    const parts = [...loaded.matchAll(/\((\S+\.md)\) — \d+ older/g)].map(([, name]) =>
      fleet.read('repo', name),
    );
    return [...parts, loaded]
      .join('\n')
      .split('\n')
      .filter((line) => lines.includes(line));
  };
  await fleet.split({ compact: true, unassigned: 'keep' });
  expect(reachable().sort()).toEqual(lines.toSorted());
  expect(fleet.read('repo')).toContain(lines.at(-1));
  expect(fleet.plan({ compact: true }).changes).toEqual([]);

  await fleet.split({ assign: { 'u.md': 'a' } });
  expect(reachable().sort()).toEqual(lines.slice(1).sort());
  expect(fleet.read('a')).toContain('- [U](u.md)');
});

describe('agents whose config dirs are in the repo', () => {
  const TEAM = {
    '.memfleetrc.json': { agents: [{ configDir: 'squads/dev' }, { configDir: 'squads/ops' }] },
    'squads/dev/CLAUDE.md': 'Build it.\n',
    'squads/ops/CLAUDE.md': 'Run it.\n',
  };
  const saveByDefault = (fleet: ReturnType<typeof splitFleet>, name: string, line: string) =>
    fleet.write({ [`squads/${name}/projects/${projectKey(fleet.repo)}/memory/MEMORY.md`]: line });

  it('take their memories to stores that every clone can name, with --main-only', async () => {
    const fleet = splitFleet(TEAM);
    saveByDefault(fleet, 'ops', '- Of ops.\n');
    await fleet.split({ mainOnly: true });
    expect(
      JSON.parse(readFileSync(fleet.path('squads/ops/settings.json'), 'utf8')).autoMemoryDirectory,
    ).toMatch(/^~\/\.claude\/memfleet\/[^/]+\/ops-\w{8}$/);
    expect([fleet.read('dev'), fleet.read('ops')]).toEqual([undefined, '- Of ops.\n']);
    expect(fleet.plan({ mainOnly: true }).changes).toEqual([]);
  });

  it("each get what is in their own default store, after a teammate's split", async () => {
    const settingsOf = (name: string) => ({
      [`squads/${name}/settings.json`]: { autoMemoryDirectory: `~/.claude/memfleet/repo-other/${name}` },
    });
    const fleet = splitFleet({ ...TEAM, ...settingsOf('dev'), ...settingsOf('ops') });
    saveByDefault(fleet, 'ops', '- Of ops.\n');
    await fleet.split();
    expect([fleet.read('dev'), fleet.read('ops')]).toEqual([undefined, '- Of ops.\n']);
  });
});
