import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONVENTIONS, createDemo } from '@memfleet/sandbox/demo';
import { beforeAll, describe, expect, it } from 'vitest';
import { succeed } from '../support/cli.ts';
import { received } from '../support/client.ts';

const demo = createDemo();
const folderOf = (name: string) => `agents/${name.toLowerCase()}`;
const instructionChars = (text: string) =>
  /Codebase and user instructions[\s\S]*?<\/system-reminder>/.exec(text)?.[0].length ?? Number.NaN;
const receivedByAll = async () => {
  const all = new Map<string, Awaited<ReturnType<typeof received>>>();
  for (const { name } of demo.agents) all.set(name, await received(demo, { dir: folderOf(name) }));
  return (name: string) => all.get(name) as Awaited<ReturnType<typeof received>>;
};

let before: Awaited<ReturnType<typeof receivedByAll>>;
let after: typeof before;

beforeAll(async () => {
  before = await receivedByAll();
  await succeed(demo, ['migrate', '--yes']);
  after = await receivedByAll();
});

describe.each(demo.agents)('what the real client gives $name', ({ name, dir, memories, hardRules }) => {
  const others = [
    ...demo.agents.filter((agent) => agent.name !== name).flatMap((agent) => agent.memories),
    ...demo.rootMemories,
  ];
  const personaLines = readFileSync(join(dir, 'SOUL.md'), 'utf8')
    .split('\n')
    .filter((line) => line.length > 20);
  const found = (text: string, lines: string[]) => lines.filter((line) => text.includes(line));

  it('had both faults before', () => {
    expect(before(name).main).toContain('MEMORY.md is 270 lines');
    expect(found(before(name).main, memories).length).toBeLessThan(memories.length);
    expect(found(before(name).main, others)).not.toEqual([]);
    expect(found(before(name).subagent, personaLines)).toEqual(personaLines);
  });

  it("has all of its own memories and none of the others'", () => {
    expect(found(after(name).main, memories)).toEqual(memories);
    expect(found(after(name).main + after(name).subagent, others)).toEqual([]);
    expect(after(name).main).toContain('(unsorted/MEMORY.md)');
  });

  it('has its name and every hard rule, and no stub', () => {
    expect(after(name).main).toContain(`You are ${name}`);
    expect(found(after(name).main, hardRules)).toEqual(hardRules);
    expect(after(name).main).not.toMatch(/persisted-output|Output too large/);
  });

  it('gives its subagent the conventions and the pointer, and no persona', () => {
    expect(after(name).subagent).toContain(CONVENTIONS.trim());
    expect(after(name).subagent).toContain('`SOUL.md` (persona: read it when');
    expect(found(after(name).subagent, personaLines)).toEqual([]);
  });

  it('has its subagent inherit over ten times less instruction text', () => {
    expect(instructionChars(before(name).subagent) / instructionChars(after(name).subagent)).toBeGreaterThan(
      10,
    );
  });
});

it('leaves the root agent its own memories and the unowned ones', async () => {
  const { main } = await received(demo);
  const all = [
    ...demo.rootMemories,
    ...demo.unownedMemories,
    ...demo.agents.flatMap(({ memories }) => memories),
  ];
  expect(all.filter((line) => main.includes(line))).toEqual([...demo.rootMemories, ...demo.unownedMemories]);
});
