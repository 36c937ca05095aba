import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { HOOK_CAP } from '@memfleet/model/hook-script';
import { snapshot, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import type { CorePassage, DistillOptions } from './index.ts';
import { CORE, pointer, remarks, setUp } from './testing.ts';

const soul = (...rules: string[]) =>
  `# Nova\n\n## Notes\n\n${remarks(500).join('\n')}\n\n## Work\n\n${rules.map((rule) => `- ${rule}\n`).join('')}`;
const numbered = (count: number) =>
  Array.from({ length: count }, (_, index) => `Never touch the machine with the number ${index}.`);

async function distilled(options?: DistillOptions, tree: Tree = {}) {
  const fleet = setUp({ 'SOUL.md': soul('Never hum.', 'Never lie.'), ...tree });
  await fleet.distill(options);
  const read = (name: string) => readFileSync(fleet.path(name), 'utf8');
  return {
    ...fleet,
    edit: (name: string, from: string | RegExp, to: string) =>
      fleet.write({ [name]: read(name).replace(from, to) }),
    /** What the commands in the settings really print, which must be what the model says and under the cap. */
    session() {
      const entries: { hooks: { command: string }[] }[] = JSON.parse(read('.claude/settings.json')).hooks
        .SessionStart;
      const env = { ...fleet.variables, PATH: process.env.PATH, CLAUDE_PROJECT_DIR: fleet.repo };
      const parts = entries
        .flatMap(({ hooks }) => hooks)
        .map(({ command }) => execFileSync('sh', ['-c', command], { env, encoding: 'utf8' }));
      expect(parts).toEqual(fleet.printed());
      expect(parts.filter((part) => part.length > HOOK_CAP)).toEqual([]);
      return parts.join('\n');
    },
  };
}
const among = (text: string, ...wanted: string[]) => wanted.filter((one) => text.includes(one));

it('prints the core that distill would make of an edited persona, and writes nothing', async () => {
  const fleet = await distilled();
  fleet.write({ 'SOUL.md': `\uFEFF${soul('Never lie.', 'Never sing.').replaceAll('\n', '\r\n')}` });
  const before = snapshot(fleet.repo);
  const text = fleet.session();
  expect(among(text, 'Never hum.', 'Never lie.', 'Never sing.')).toEqual(['Never lie.', 'Never sing.']);
  expect(snapshot(fleet.repo)).toEqual(before);
  await fleet.distill();
  expect(fleet.session()).toBe(text);
});

it.each([0, 150, 300])('has room for 100 more rules beside %i', async (count) => {
  const fleet = await distilled({}, { 'SOUL.md': soul(...numbered(count)) });
  fleet.write({ 'SOUL.md': soul(...numbered(count + 100)) });
  expect(among(fleet.session(), ...numbered(count + 100))).toHaveLength(count + 100);
});

it('sends the agent to the source when the rules alone outgrow the hooks', async () => {
  const fleet = await distilled();
  fleet.write({ 'SOUL.md': soul(...numbered(400)) });
  expect(fleet.session()).toMatch(/number 150\.[\s\S]*more lines did not fit\. Read the rest in SOUL\.md\./);
});

it('keeps to pins and drops, from flags, ids, markers and the config', async () => {
  const rules = ['Never hum.', 'Never lie.', 'Never nap.', 'Never run. <!-- memfleet:drop -->'];
  const config = { distill: { keep: ['Remark 497 '], drop: ['Never nap'] } };
  const fleet = await distilled({}, { 'SOUL.md': soul(...rules), '.memfleetrc.json': config });
  const passages: CorePassage[] = [];
  await fleet.distill({ onCore: (_, all) => passages.push(...all) });
  const ids = (text: string) => passages.filter((one) => one.text.includes(text)).map(({ id }) => id);
  await fleet.distill({ pin: ['Remark 498 ', ...ids('Remark 499 ')], drop: ids('Never hum.') });

  fleet.write({ 'SOUL.md': soul(...rules, 'Never sing.') });
  expect(fleet.session().match(/Remark 49\d|Never \w+/g)).toEqual([
    'Remark 497',
    'Remark 498',
    'Remark 499',
    'Never lie',
    'Never sing',
  ]);
});

it('does without the stored core, and says when a source is gone', async () => {
  const fleet = await distilled();
  const text = fleet.session();
  rmSync(fleet.path(CORE));
  expect(fleet.session()).toBe(text);
  rmSync(fleet.path('SOUL.md'));
  expect(fleet.session()).toMatch(/\(SOUL\.md is missing or unreadable\.\)$/);
});

it('puts a rule that needs its lead-in first when a whole persona outgrows its hook', async () => {
  const fleet = await distilled({}, { 'SOUL.md': 'You are Nova.\n' });
  fleet.write({ 'SOUL.md': `${soul()}You must not:\n\n- post\n- pay\n` });
  expect(fleet.session()).toContain('You must not:\n\n- post\n- pay');
});

describe('a core that was edited by hand', () => {
  const RULES = ['Never hum.', 'Never lie.', 'Never nap.', 'Never sing.', 'Never be dull.'];
  async function edited() {
    const fleet = await distilled({}, { 'SOUL.md': soul('Never hum.', 'Never lie.', 'Never nap.') });
    fleet.edit(CORE, '- Never nap.\n', '');
    fleet.edit(CORE, 'Never hum.', 'Never hum. Never be dull.');
    return fleet;
  }
  const rewritten = { 'SOUL.md': soul('Never lie.', 'Never nap.', 'Never sing.') };

  it('keeps the edits, loses a deleted rule and gains a new one', async () => {
    const fleet = await edited();
    fleet.write(rewritten);
    const text = fleet.session();
    expect(among(text, ...RULES)).toEqual(['Never lie.', 'Never sing.', 'Never be dull.']);
    await fleet.distill();
    expect(among(fleet.session(), ...RULES)).toEqual(among(text, ...RULES));
  });

  it('gets the record that format 1 lacks, while its sources are unchanged', async () => {
    const fleet = await edited();
    fleet.edit(CORE, /^taken: .*\n/m, '');
    const text = fleet.session();
    await fleet.distill();
    expect(fleet.session().trim()).toBe(text.trim());
    fleet.write(rewritten);
    expect(among(fleet.session(), ...RULES)).toEqual(['Never lie.', 'Never sing.', 'Never be dull.']);
  });

  it('without that record, loses nothing and gains every rule that it lacks', async () => {
    const fleet = await edited();
    fleet.edit(CORE, /^taken: .*\n/m, '');
    fleet.write(rewritten);
    const text = fleet.session();
    expect(among(text, ...RULES)).toEqual(RULES);
    expect(text).toContain('Where they differ, follow the files.');
  });
});

it("keeps a passage's pin once its agent's directory has been renamed", async () => {
  const fleet = setUp({
    'CLAUDE.md': '# Project\n',
    'agents/ann/CLAUDE.md': pointer('SOUL.md'),
    'agents/ann/SOUL.md': `# Ann\n\n## Notes\n\n${remarks(500).join('\n')}\n`,
  });
  const passages: CorePassage[] = [];
  await fleet.distill({ onCore: (_, all) => passages.push(...all) });
  await fleet.distill({ pin: passages.slice(-1).map(({ id }) => id) });
  renameSync(fleet.path('agents/ann'), fleet.path('agents/cy'));
  await fleet.distill();
  expect(fleet.printed(1).join()).toContain('Remark 499 ');
  expect((await fleet.distill()).changes).toEqual([]);
});
