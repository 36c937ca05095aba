import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { sha256, toJsonText } from '@memfleet/base/files';
import { projectKey } from '@memfleet/model/claude-code';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { ROOT } from '../support/programs.ts';

export type Files = Record<string, string>;

const FORMATS = join(ROOT, 'test/formats');

export const SLIM_VERSIONS = readdirSync(FORMATS).filter((name) => /^slim-v\d+$/.test(name));
export const MEMORY_VERSIONS = readdirSync(FORMATS).filter((name) => /^memory-v\d+$/.test(name));
export const SYNC_VERSIONS = readdirSync(FORMATS).filter((name) => /^sync-v\d+$/.test(name));
export const HOOK_VERSIONS = readdirSync(FORMATS).filter((name) => /^hook-v\d+$/.test(name));
export const HISTORY_VERSIONS = readdirSync(FORMATS).filter((name) => /^history-v\d+$/.test(name));
export const VERSIONS = readdirSync(FORMATS).filter((name) => /^v\d+$/.test(name));

/** git tracks no path through `.git`, so a frozen fleet has its checkout's id under another name. */
export const [FROZEN_ID, THAWED_ID] = ['checkout-id', 'repo/.git/memfleet-id'] as const;

/** Where a frozen fleet pretends to be. */
export const FROZEN_DIR = '/frozen';

export const BEFORE_MIGRATING: Tree = {
  'agents/a/CLAUDE.md': '# A\n\n@SOUL.md\n\n@gone.md\n',
  'agents/a/SOUL.md': `# Soul\n\nNever guess a date.\n\n## Habits\n\n${Array.from(
    { length: 40 },
    (_, index) => `On day ${index + 1} of a project you tidy the notes from the day before.\n\n`,
  ).join('')}`,
  '$MEMORY/MEMORY.md': '- [Deploys](deploys.md) — not on Fridays\n- [Lunch](lunch.md) — at noon\n',
  '$MEMORY/deploys.md': 'The pager is unstaffed at weekends.\n',
  '$MEMORY/lunch.md': 'Nobody answers between twelve and one.\n',
};

export const BEFORE_DISTILLING: Record<string, string> = {
  'agents/a/CLAUDE.md': '@SOUL.md\n',
  'agents/a/SOUL.md': BEFORE_MIGRATING['agents/a/SOUL.md'] as string,
  'agents/b/CLAUDE.md': '@SOUL.md\n',
  'agents/b/SOUL.md': 'You are Bo.\n',
};

const notesOn = (heading: string, count: number) =>
  `## ${heading}\n\n${Array.from({ length: count }, (_, index) => `- ${heading}, note ${index + 1}, is of mild interest.\n`).join('')}`;

export const BEFORE_SLIMMING: Record<string, string> = {
  'CLAUDE.md': `# Project\n\n@GUIDE.md\n\n${notesOn('Style', 3)}\n${notesOn('Delegation', 15)}\n${notesOn('History', 15)}`,
  'GUIDE.md': `# Guide\n\nNever guess a date.\n\n${notesOn('Examples', 15)}`,
  '.claude/agents/scout.md': '---\nname: scout\ndescription: Looks.\n---\n',
};

export const BEFORE_TIDYING: Record<string, string> = {
  'CLAUDE.md': '# Project\n',
  '$MEMORY/MEMORY.md': `- [Deploys](deploys.md) — not on Fridays\n- Retry an upload 3 times.\n- Retry an upload 5 times.\n\n${notesOn('History', 170)}`,
  '$MEMORY/deploys.md': 'The pager is unstaffed at weekends.\n',
};

export function filesBelow(dir: string): Files {
  const names = readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(sep, '/'))
    .filter((name) => !name.includes('.git/') && statSync(join(dir, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(dir, name), 'utf8')]));
}

/** The same files, as memfleet would have written them for a fleet in another directory. */
export function moved(files: Files, from: string, to: string): Files {
  const spellings = (dir: string) => [
    `${dir}/`,
    projectKey(`${dir}/repo`),
    `repo-${sha256(`${dir}/repo`).slice(0, 8)}`,
  ];
  const move = (text: string) =>
    spellings(from).reduce(
      (result, old, index) => result.replaceAll(old, spellings(to)[index] as string),
      text,
    );
  const moveJournal = (text: string) => {
    const journal = JSON.parse(text);
    for (const [key, content] of Object.entries<string>(journal.contents))
      journal.contents[key] = Buffer.from(move(Buffer.from(content, 'base64').toString())).toString('base64');
    return toJsonText(journal);
  };
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [
      move(name),
      move(name.endsWith('.applied.json') ? moveJournal(text) : text),
    ]),
  );
}

/** A frozen fleet in a sandbox. `find` gives the file whose path has that ending. */
export function thaw(version: string) {
  const sandbox = createSandbox();
  const files = moved(filesBelow(join(FORMATS, version)), FROZEN_DIR, sandbox.dir);
  // A store of format 1 is known for an agent's by being younger than its directory, so the repo comes first.
  const names = Object.keys(files).sort(
    (a, b) => Number(b.startsWith('repo/')) - Number(a.startsWith('repo/')),
  );
  sandbox.write(
    Object.fromEntries(
      names.map((name) => [`../${name === FROZEN_ID ? THAWED_ID : name}`, files[name] as string]),
    ),
  );
  const find = (ending: string) => join(sandbox.dir, names.find((name) => name.endsWith(ending)) as string);
  return { ...sandbox, find };
}
