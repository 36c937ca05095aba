import { applyPlan, applyUndo, planUndo } from '@memfleet/history';
import { planTidy } from '@memfleet/memory';
import { seededRandom } from '@memfleet/sandbox';
import { type Machine, SPLIT_PROJECT, syncedProject } from '@memfleet/sync/testing';
import { expect, it } from 'vitest';

const STORES = ['root', 'ann', 'bob'];
/** Few, so that two machines use one name for two memories. */
const NAMES = ['a.md', 'b.md', 'notes/a.md', '笔记.md'];
const MARK = /t\d+x/g;
const SEEDS = Array.from(
  { length: Number(process.env.SYNC_RUNS ?? 8) },
  (_, index) => index + Number(process.env.SYNC_SEED ?? 1),
);

const linkIn = (line: string) => /\]\((.*?)\)/.exec(line)?.[1];

/** The entries that an agent can get to, each with the file that has it and the text behind it. */
function entriesOf(
  files: Record<string, string>,
  list = 'MEMORY.md',
): { list: string; line: string; file?: string; text: string }[] {
  return (files[list] ?? '')
    .split('\n')
    .filter((line) => line.startsWith('- '))
    .flatMap((line) => {
      const file = linkIn(line);
      const text = files[file ?? ''] ?? '';
      return list === 'MEMORY.md' && text.includes('foldedFrom')
        ? entriesOf(files, file)
        : { list, line, file, text };
    });
}

it.each(SEEDS)(
  'brings three machines together, and loses and leaks nothing: seed %i',
  { timeout: 120_000 },
  async (seed) => {
    const random = seededRandom(seed);
    // An index is full at eight lines, so that machines fold at the same time too.
    const project = syncedProject({ ...SPLIT_PROJECT, '.memfleetrc.json': { lint: { nearCap: 0.04 } } });
    const machines = ['one', 'two', 'three'].map(project.machine);
    /** Each text has a mark of its own. One that is deleted or written over on purpose may go. */
    const storeOfText = new Map<string, string>();
    const given = new Set<string>();
    const story: string[] = [];
    const newText = (store: string) =>
      [...storeOfText.set(`t${storeOfText.size}x`, store).keys()].at(-1) as string;
    const giveUp = (text: string) => {
      for (const mark of text.match(MARK) ?? []) given.add(mark);
    };

    function write(machine: Machine, store: string, kind: string): void {
      const files = machine.filesOf(store);
      const entries = entriesOf(files);
      const entry = entries.length > 0 ? random.pick(entries) : undefined;
      if (kind === 'save' || !entry) {
        const name =
          random.chance(0.7) &&
          (random.shuffled(NAMES).find((one) => !(one in files)) ?? `n${storeOfText.size}.md`);
        const line = `- ${name ? `[Note](${name}) — ` : ''}${newText(store)}\n`;
        machine.save(store, {
          'MEMORY.md': (files['MEMORY.md'] ?? '') + line,
          ...(name && { [name]: `${newText(store)}\n` }),
        });
        return;
      }
      const { list, line, file, text } = entry;
      const withLine = (next: string) => ({ [list]: (files[list] ?? '').replace(`${line}\n`, next) });
      if (kind === 'correct' && file) {
        giveUp(text);
        machine.save(store, { [file]: `${newText(store)}\n` });
      } else if (kind === 'delete') {
        const isLast = entries.filter((other) => other.file === file).length === 1;
        giveUp(line + (isLast ? text : ''));
        machine.save(store, { ...withLine(''), ...(file && text && isLast && { [file]: null }) });
      } else {
        giveUp(line);
        machine.save(store, withLine(`- ${file ? `[Note](${file}) — ` : ''}${newText(store)}\n`));
      }
    }

    for (let step = 0; step < 60; step++) {
      const [machine, store] = [random.pick(machines), random.pick([...STORES, 'ann', 'ann'])];
      const kind = random.pick([
        'save',
        'save',
        'save',
        'correct',
        'reword',
        'delete',
        'sync',
        'sync',
        'record',
        'tidy',
        'undo',
      ]);
      const { environment, repo } = machine;
      if (kind === 'sync') await machine.sync();
      else if (kind === 'record') await machine.sync({ remote: `${project.remote}-offline` }).catch(() => {});
      else if (kind === 'tidy')
        await applyPlan(planTidy(machine.fleet()), { ...environment, command: 'memory tidy' });
      else if (kind === 'undo') {
        const undo = planUndo(repo, environment.stateDir, { environment });
        if (undo?.journal.command === 'sync') await applyUndo(undo, environment);
      } else write(machine, store, kind);
      story.push(`${machine.name}: ${kind} ${store} ${JSON.stringify(machine.filesOf(store))}`);
    }
    for (const machine of [...machines, ...machines]) await machine.sync();

    const told = `${story.join('\n')}\n`;
    for (const store of STORES) {
      const [files = {}, ...others] = machines.map((machine) => machine.filesOf(store));
      expect(others, told).toEqual([files, files]);
      const reached = entriesOf(files).flatMap(({ line, text }) => (line + text).match(MARK) ?? []);
      const owed = [...storeOfText]
        .filter(([mark, own]) => own === store && !given.has(mark))
        .map(([mark]) => mark);
      expect(
        owed.filter((mark) => !reached.includes(mark)),
        told + JSON.stringify(files),
      ).toEqual([]);
      const all = Object.values(files).join();
      expect((all.match(MARK) ?? []).filter((mark) => storeOfText.get(mark) !== store)).toEqual([]);
      expect(all).not.toMatch(/<<<<|====|>>>>/);
    }
    for (const machine of machines) expect((await machine.sync()).isUpToDate).toBe(true);
  },
);
