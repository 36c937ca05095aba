import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectKey } from '@memfleet/client';
import {
  bodyOf,
  hasNewestText,
  hasNewestWords,
  isOf,
  reachableFrom,
  sharedWith,
  textAt,
  wordsOf,
} from './look.ts';
import type { Fact, Person, World } from './world.ts';

/** There are few names, so that two agents often pick the same one. */
const FILE_NAMES = ['a.md', 'b.md', 'notes/a.md', '笔记.md', 'c.md'];

/** Writes a transcript of one session, in which this text took the place of that in the index. */
function recordSession(
  world: World,
  person: Person,
  checkout: string,
  index: string,
  edit: [string, string],
): string {
  const [cwd, sessionId] = [world.dirOf(person, checkout), world.fresh('session')];
  const input = { file_path: index, old_string: edit[0], new_string: edit[1] };
  const call = { type: 'tool_use', id: sessionId, name: 'Edit', input };
  const line = {
    type: 'assistant',
    cwd,
    sessionId,
    timestamp: new Date().toISOString(),
    message: { content: [call] },
  };
  world.sandbox.write({ [`$SESSIONS/${projectKey(cwd)}/${sessionId}.jsonl`]: `${JSON.stringify(line)}\n` });
  return sessionId;
}

export function save(world: World, person = world.random.pick(world.people), checkout = world.repo): string {
  const { random } = world;
  const store = world.stores(checkout).get(person) as string;
  const index = join(store, 'MEMORY.md');
  const fact: Fact = {
    mark: world.fresh('fact'),
    hasFile: random.chance(0.75),
    text: 1,
    wording: 1,
    owner: person,
  };
  const name = random.shuffled(FILE_NAMES).find((one) => !existsSync(join(store, one))) ?? `${fact.mark}.md`;
  const line = fact.hasFile
    ? `- [Note](${random.chance(0.2) ? './' : ''}${name}) — ${wordsOf(fact)}`
    : `- ${wordsOf(fact)}`;
  const sessionId = recordSession(world, person, checkout, index, ['', line]);
  mkdirSync(dirname(join(store, fact.hasFile ? name : '.keep')), { recursive: true });
  if (fact.hasFile)
    writeFileSync(
      join(store, name),
      `---\nmetadata:\n  originSessionId: ${sessionId}\n---\n${bodyOf(fact)}\n`,
    );
  appendFileSync(index, `${/[^\n]$/.test(textAt(index)) ? '\n' : ''}${line}\n`);
  world.facts.push(fact);
  return `${person.name ?? 'the root'} saves ${line}`;
}

/** One of the memories that their owners can reach. */
export function pickReachable(world: World) {
  const stores = world.stores();
  const all = world.facts.flatMap((fact) => {
    const store = fact.owner && stores.get(fact.owner);
    const all = fact.isShared
      ? sharedWith(world.repo, world.sandbox.home)
      : store
        ? reachableFrom(store)
        : [];
    const seen = fact.isDeleted ? [] : all.filter((sighting) => isOf(fact, sighting));
    return seen.length === 1 ? seen.map((sighting) => ({ fact, sighting })) : [];
  });
  return all.length > 0 ? world.random.pick(all) : undefined;
}

export function edit(world: World): string | undefined {
  const found = pickReachable(world);
  if (!found) return undefined;
  const { fact, sighting } = found;
  const { file, text, index, line } = sighting;
  fact.hasForked ||= !hasNewestText(fact, sighting) || !hasNewestWords(fact, sighting);
  if (file && world.random.chance(0.6)) {
    fact.text++;
    writeFileSync(file, text.replace(/fact\d+x text \d+\./, bodyOf(fact)));
    return `its owner corrects ${fact.mark}`;
  }
  fact.wording++;
  const reworded = line.replace(/fact\d+x wording \d+\./, wordsOf(fact));
  recordSession(world, fact.owner ?? world.root, world.repo, index, [line, reworded]);
  writeFileSync(index, textAt(index).replace(line, reworded));
  return `its owner rewords ${fact.mark}`;
}

export function forget(world: World): string | undefined {
  const found = pickReachable(world);
  if (!found) return undefined;
  const { file, index, line } = found.sighting;
  if (file) rmSync(file);
  writeFileSync(index, textAt(index).replace(`${line}\n`, ''));
  found.fact.isDeleted = true;
  return `its owner deletes ${found.fact.mark}`;
}
