// What the user does with cp, mv and rm.
import { cpSync, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Checkout } from '../account.ts';
import { memoriesOf } from '../judge.ts';
import { BADGE, DEFAULT, defaultStoreOf } from '../look.ts';
import { type World, write } from '../world.ts';
import { type Act, formOf } from './step.ts';

/** The directory for an agent of a new name, cleared of what an earlier one has left. */
export function vacate(world: World, checkout: Checkout, name: string | undefined): string | undefined {
  if (!name || world.seat(checkout, name) || checkout.project.unsplit.has(name)) return undefined;
  const dir = join(checkout.dir, 'agents', name);
  rmSync(dir, { recursive: true, force: true });
  return dir;
}

/** An agent that has a store of its own. Until then, nothing but its directory says who it is. */
function splitAgent(world: World, checkout: Checkout, name: string | undefined) {
  const seat = world.seat(checkout, name);
  return seat && name !== 'root' && seat.route !== DEFAULT && !checkout.project.unsplit.has(seat.name)
    ? seat
    : undefined;
}

export const add: Act = (world, checkout, { id, to = '' }) => {
  if (!vacate(world, checkout, to)) return false;
  world.writeAgent(checkout, to, `${to}-${id}`);
  return world.byHand(`${checkout.id}: write a new agents/${to}/CLAUDE.md`);
};

export const copy: Act = (world, checkout, { id, who, to = '' }) => {
  const seat = who === 'root' ? undefined : world.seat(checkout, who);
  const dir = seat && vacate(world, checkout, to);
  if (!dir) return false;
  cpSync(seat.dir, dir, { recursive: true });
  write(join(dir, BADGE), `${to}-${id}`);
  checkout.project.unsplit.add(to);
  return world.byHand(`${checkout.id}: cp -r agents/${who} agents/${to}`);
};

export const rename: Act = (world, checkout, { who, to }) => {
  const seat = splitAgent(world, checkout, who);
  const dir = seat && vacate(world, checkout, to);
  if (!dir) return false;
  renameSync(seat.dir, dir);
  return world.byHand(`${checkout.id}: mv agents/${who} agents/${to}`);
};

export const remove: Act = (world, checkout, { who }) => {
  const seat = splitAgent(world, checkout, who);
  if (!seat) return false;
  rmSync(seat.dir, { recursive: true });
  return world.byHand(`${checkout.id}: rm -r agents/${who}`);
};

/** Whether it is a worktree or has one. Their links to each other do not survive cp or mv. */
export const isLinked = ({ dir }: Checkout): boolean =>
  statSync(join(dir, '.git')).isFile() || existsSync(join(dir, '.git/worktrees'));

export const moveRepo: Act = (world, checkout, { id }) => {
  if (isLinked(checkout)) return false;
  const [left, dir] = [defaultStoreOf(checkout.home, checkout.dir), join(checkout.home, `moved${id}`)];
  if (existsSync(left)) checkout.leftStores.push(left);
  renameSync(checkout.dir, dir);
  checkout.dir = dir;
  return world.byHand(`${checkout.id}: mv the repo to ~/moved${id}`);
};

/** From six lines on, so that folds come and go all the time. */
export const smallIndexes: Act = (world, checkout) => {
  const [file, text] = [join(checkout.dir, '.memfleetrc.json'), '{ "lint": { "nearCap": 0.03 } }'];
  if (existsSync(file)) return false;
  write(file, `${text}\n`);
  return world.byHand(`${checkout.id}: echo '${text}' > .memfleetrc.json`);
};

export const backUp: Act = (world, checkout, choices) => {
  const { account } = world;
  const [stores, state] = [join(checkout.home, '.claude'), join(checkout.home, '.local')];
  const dirs = formOf(choices, [[stores], [stores, state], [checkout.dir]]);
  const isRepo = dirs[0] === checkout.dir;
  if (!dirs.every((dir) => existsSync(dir)) || (isRepo && isLinked(checkout))) return false;
  const copyOf = (at: number) => join(world.dir, `backup-${choices.id}-${at}`);
  const options = { recursive: true, preserveTimestamps: true };
  for (const [at, dir] of dirs.entries()) cpSync(dir, copyOf(at), options);
  const had = structuredClone(account.had);
  const seats = [...world.seats.values()].filter((seat) => seat.checkout.home === checkout.home);
  const read = seats.flatMap((seat) =>
    [...memoriesOf(account, seat)]
      .filter((one) => account.mayRead(seat, one))
      .map((memory) => ({ seat, memory })),
  );
  const shared = [...account.memories.values()].filter(({ isShared }) => isShared);
  const decisions = () => [...account.memories.values()].flatMap(({ decision }) => decision ?? []);
  const known = decisions().filter(({ knownIn }) => knownIn.has(checkout.home));
  const names = dirs.map((dir) => relative(world.dir, dir)).join(' and ');

  world.backups.set(checkout.id, () => {
    for (const [at, dir] of (isRepo ? [checkout.dir] : dirs).entries()) {
      rmSync(dir, { recursive: true, force: true });
      cpSync(copyOf(at), dir, options);
    }
    if (!isRepo) {
      for (const one of world.checkouts.values())
        if (one.home === checkout.home) one.leftStores.push(...one.adopted.splice(0));
      // This machine is asked to go back, and no other.
      for (const [key, texts] of account.had)
        if (world.checkouts.get(key.split(' ')[0] as string)?.home === checkout.home)
          for (const text of texts) if (!had.get(key)?.has(text)) texts.delete(text);
      for (const decision of decisions())
        if (!known.includes(decision)) decision.knownIn.delete(checkout.home);
      for (const memory of shared) memory.isSharedAgain = true;
      for (const { seat, memory } of read) memory.guests.add(seat.person);
    }
    world.byHand(`put back the backup of ${names}, in place of what is there`);
  });
  return world.byHand(`back up ${names}`);
};

export const putBack: Act = (world, checkout) => {
  const restore = isLinked(checkout) ? undefined : world.backups.get(checkout.id);
  restore?.();
  return !!restore;
};
