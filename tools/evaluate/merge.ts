import { utimesSync } from 'node:fs';
import { posix } from 'node:path';
import { decode } from '@memfleet/base/files';
import { createSandbox, type Random, type Sandbox } from '@memfleet/sandbox';
import type { Sample } from './sample.ts';

export interface Conditions {
  roles: boolean;
  /** In separate stores a link cannot cross owners, so links flatter the result. */
  links: boolean;
}

export interface Merged {
  sandbox: Sandbox;
  /** The true owner of each file, by its name, and of each inline entry, by its text. */
  truth: Map<string, string>;
}

const ONE_MOMENT = new Date('2020-01-01');

/** One store with no headings, folders, order or file times to give an owner away, and no transcripts. */
export function mergeSample(sample: Sample, random: Random, conditions: Conditions): Merged {
  const sandbox = createSandbox({
    '.memfleetrc.json': { agents: sample.agents.map((agent) => ({ agent })) },
    ...(conditions.roles ? sample.roles : {}),
  });
  const scrub = (text: string) => (conditions.links ? text : text.replace(/\[\[[^\]\n]*\]\]/g, ''));
  const truth = new Map<string, string>();
  const entries: string[] = [];

  for (const memory of random.shuffled(sample.memories)) {
    const { owner, file } = memory;
    if (!file) {
      for (const entry of memory.entries.map(asListItem).map(scrub)) {
        entries.push(entry);
        truth.set(entry, owner);
      }
      continue;
    }
    // Whoever comes later in the shuffle is renamed, so a suffix says nothing of the owner.
    const { name: stem, ext, base } = posix.parse(file.name);
    let name = base;
    for (let copy = 2; truth.has(name); copy++) name = `${stem}-${copy}${ext}`;
    truth.set(name, owner);
    sandbox.write({ [`$MEMORY/${name}`]: ext === '.md' ? scrub(decode(file.bytes)) : file.bytes });
    utimesSync(sandbox.path(`$MEMORY/${name}`), ONE_MOMENT, ONE_MOMENT);
    entries.push(...memory.entries.map((entry) => scrub(asListItem(entry).replaceAll(file.name, name))));
  }
  sandbox.write({ '$MEMORY/MEMORY.md': `${random.shuffled(entries).join('\n')}\n` });
  return { sandbox, truth };
}

/** A paragraph would run into the entry before it. */
const asListItem = (entry: string) => `- ${entry.trim().replace(/^[-*+] +/, '')}`;
