import type { Checkout, Seat, Seats } from '../account.ts';
import { type Asked, Fault, memoriesOf, seatsIn } from '../judge.ts';
import { DEFAULT } from '../look.ts';
import type { Change, World } from '../world.ts';
import { isGuest } from './commands.ts';
import { type Act, type Choices, formOf } from './step.ts';

/** The changes that can be undone. A user too learns from this list which command an undo means. */
async function standing(world: World, checkout: Checkout) {
  const { history = [] } = await world.run(checkout, ['undo', '--list']);
  return history.filter(({ status }) => status === 'applied');
}

/** An undo asks for what that command changed to be as it was before, by the player's own notes of that time. */
function reverse(world: World, checkout: Checkout, undone: Change, mergesBack: boolean): Asked {
  const { account, seats: now } = world;
  const keyThen = ({ key, person }: Seat) => {
    const own = `${undone.checkout.id}${key.slice(key.indexOf(' '))}`;
    // A copy that has taken its original's place is that agent.
    const route = now.get(key)?.route ?? DEFAULT;
    const isSuccessor =
      !undone.after.has(own) && route !== DEFAULT && account.holders.get(route)?.includes(person);
    return (
      (isSuccessor && seatsIn(undone.after, undone.checkout).find((one) => one.route === route)?.key) || own
    );
  };
  const then = (seat: Seat) => [undone.before.get(keyThen(seat)), undone.after.get(keyThen(seat))] as const;
  const isChanged = (seat: Seat, text: string) => {
    const [before, after] = then(seat).map((one) =>
      [...(one?.texts.keys() ?? [])]
        .filter((other) => account.memoryOf(other) === account.memoryOf(text))
        .sort(),
    );
    return String(before) !== String(after);
  };
  /** Whether the command put this memory in the store where this seat finds it, which the seat may not have read then. */
  const wasPutThere = (seat: Seat, text: string) => {
    const route = now.get(seat.key)?.texts.get(text)?.route ?? '';
    // A main-only root names the store that others get by default.
    const dir = now.get(seat.key)?.routes.get(route);
    const isThere = (seats: Seats) =>
      seatsIn(seats, undone.checkout).some(({ texts, routes }) =>
        [...texts].some(
          ([other, seen]) =>
            (seen.route === route || routes.get(seen.route) === dir) && account.withOlder([text]).has(other),
        ),
      );
    return isThere(undone.after) && !isThere(undone.before);
  };
  /** Whether the command gave this seat the store in which it finds this text. */
  const isRerouted = (seat: Seat, text: string) => {
    const [[before, after], route = ''] = [then(seat), now.get(seat.key)?.texts.get(text)?.route];
    return (
      [checkout, undone.checkout].includes(seat.checkout) &&
      !!after?.routes.has(route) &&
      !before?.routes.has(route)
    );
  };
  const returnsTo = (seat: Seat) => {
    const [before, after] = then(seat);
    return before?.route === seat.route && after?.route !== seat.route ? seat.store : undefined;
  };

  const present = new Set(seatsIn(now, checkout).flatMap((seat) => [...memoriesOf(account, seat)]));
  const textsIn = (seats: Seats) =>
    account.withOlder(
      [...seats.values()].flatMap((seat) =>
        seat.checkout.home === checkout.home ? [...seat.texts.keys()] : [],
      ),
    );
  const [left, found] = [textsIn(undone.after), textsIn(now)];
  /** The command left this text in place, and a backup that was put back has since replaced it. */
  const isDestroyed = (text: string) => left.has(text) && !found.has(text);
  for (const seat of seatsIn(undone.before, undone.checkout))
    for (const memory of memoriesOf(account, seat))
      if (memory.project === checkout.project) memory.guests.add(seat.person);
  // What a sync brought goes, also from a store that its agent is not on just now.
  for (const [key, { texts }] of undone.args[0] === 'sync' ? undone.after : [])
    for (const text of texts.keys())
      if (!undone.before.get(key)?.texts.has(text)) account.had.get(key)?.delete(text);
  undone.takeBack?.();
  // --merge-back puts what agents have saved since into the store that they go back to, for all who read that.
  const after = [...world.look().values()].filter((seat) =>
    [checkout, undone.checkout].includes(seat.checkout),
  );
  for (const seat of mergesBack ? after : []) {
    const isLeaving = (text: string) =>
      isRerouted(seat, text) && account.mayRead(seat, account.memoryOf(text));
    const mates = after.filter(({ store }) => store === seat.store && seat.route === DEFAULT);
    for (const text of [...(now.get(seat.key)?.texts.keys() ?? [])].filter(isLeaving))
      for (const { person } of mates) account.memoryOf(text).guests.add(person);
  }

  return {
    returnsTo,
    takes(seat, text) {
      if (isGuest(world, seat, text)) return true;
      const isOwn = account.memoryOf(text).owner === seat.person;
      // Without --merge-back, what was saved since stays behind until the next split.
      if (isRerouted(seat, text) && isOwn && !mergesBack) return true;
      const isTaken =
        (seat.checkout.home === checkout.home && (isChanged(seat, text) || wasPutThere(seat, text))) ||
        (isRerouted(seat, text) && !isOwn);
      if (isTaken) account.had.get(seat.key)?.delete(text);
      return isTaken;
    },
    brings: (seat) =>
      [...((seat.checkout === checkout && then(seat)[0]?.texts.keys()) || [])].filter((text) => {
        const memory = account.memoryOf(text);
        const [before, after] = then(seat);
        const route = before?.texts.get(text)?.route ?? '';
        // git may have put the agent on another store since, which this command had nothing to do with.
        const isOnIt = seat.routes.has(route) || !after?.routes.has(route);
        const isHandedBack = isOnIt && isChanged(seat, text) && present.has(memory) && !isDestroyed(text);
        return isHandedBack || account.withOlder(now.get(seat.key)?.texts.keys() ?? []).has(text);
      }),
  };
}

export const undo: Act = async (world, checkout, choices) =>
  (await standing(world, checkout)).length > 0 && undoWith(world, checkout, choices, []);

/** Takes back a change that is not the newest. */
export const undoEarlier: Act = async (world, checkout, choices) => {
  const ids = (await standing(world, checkout)).map(({ id }) => id).sort((a, b) => b - a);
  const id = formOf({ ...choices, form: (choices.form ?? 0) >> 1 }, ids.slice(1));
  return ids.length > 1 && undoWith(world, checkout, choices, [String(id)]);
};

async function undoWith(world: World, checkout: Checkout, choices: Choices, args: string[]): Promise<true> {
  const mergesBack = formOf(choices, [false, true]);
  const before = await standing(world, checkout);
  return world.command(checkout, ['undo', ...args, ...(mergesBack ? ['--merge-back'] : [])], async () => {
    const after = (await standing(world, checkout)).map(({ time }) => time);
    const time = Date.parse(before.find((one) => !after.includes(one.time))?.time ?? '');
    const undone = world.changes.find(({ start, end }) => start <= time && time <= end);
    if (!undone) return {};
    world.story.push(
      `${world.story.pop()}   # of ${undone.args
        .slice(0, 2)
        .filter((arg) => /^\w/.test(arg))
        .join(' ')}`,
    );
    if (undone.checkout.project !== checkout.project)
      throw new Fault('undo in another project', `it reversed a command of ${undone.checkout.id}`);
    return reverse(world, checkout, undone, mergesBack);
  });
}
