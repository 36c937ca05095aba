// What the user does with git.
import { cpSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Checkout, Project } from '../account.ts';
import { textAt } from '../look.ts';
import type { World } from '../world.ts';
import { isLinked } from './by-hand.ts';
import { type Act, formOf } from './step.ts';

const MAX_CHECKOUTS = 4;

const hasRoom = (world: World, id: string) =>
  world.checkouts.size < MAX_CHECKOUTS && !world.checkouts.has(id);

/** git's reflog has whole seconds, and no person moves HEAD in the second in which they have synced. */
function afterSync({ changes }: World, { home }: Checkout): Promise<void> {
  const last = changes.findLast(({ args, checkout }) => args[0] === 'sync' && checkout.home === home);
  return setTimeout(Math.max(0, Math.ceil((last?.end ?? 0) / 1_000) * 1_000 + 10 - Date.now()));
}

function cloneTo(world: World, from: Checkout, machine: string, name: string, project: Project) {
  const clone = world.addCheckout(machine, name, project);
  world.git(from, 'clone', '--template=', from.project.origin as string, clone.dir);
  return clone;
}

/** The same project on the other machine. */
export const clone: Act = (world, checkout) => {
  const { name, origin } = checkout.project;
  const machine = basename(checkout.home) === 'A' ? 'B' : 'A';
  if (!origin || !hasRoom(world, `${machine}/${name}`)) return false;
  cloneTo(world, checkout, machine, name, checkout.project);
  return world.byHand(`git clone ${name}.git ${machine}/${name}`);
};

/** Another project, which starts from this one's commits. */
export const template: Act = (world, checkout, choices) => {
  const [machine, hasOrigin] = formOf(choices, [
    ['A', true],
    ['B', true],
    ['A', false],
    ['B', false],
  ] as const);
  const name = `blog${choices.id}`;
  if (!checkout.project.origin || !hasRoom(world, `${machine}/${name}`)) return false;
  const project = { ...world.addProject(name, hasOrigin), unsplit: new Set(checkout.project.unsplit) };
  const made = cloneTo(world, checkout, machine, name, project);
  if (project.origin) {
    world.git(made, 'remote', 'set-url', 'origin', project.origin);
    world.git(made, 'push', 'origin', 'main');
  } else world.git(made, 'remote', 'remove', 'origin');
  const origin = hasOrigin ? `the origin ${name}.git` : 'no origin';
  return world.byHand(`git clone ${checkout.project.name}.git ${made.id}, as a new project with ${origin}`);
};

/** The same project once more on the same machine. */
export const secondCheckout: Act = (world, checkout, choices) => {
  const [machine, name] = [basename(checkout.home), `again${choices.id}`];
  if (!hasRoom(world, `${machine}/${name}`) || isLinked(checkout)) return false;
  const { id, dir } = world.addCheckout(machine, name, checkout.project);
  if (formOf(choices, [true, false])) {
    cpSync(checkout.dir, dir, { recursive: true, preserveTimestamps: true });
    return world.byHand(`cp -a ${checkout.id} ${id}`);
  }
  world.commit(checkout);
  world.git(checkout, 'worktree', 'add', dir);
  return world.byHand(`${checkout.id}: commit all; git worktree add ~/${name}`);
};

export const commit: Act = (world, checkout) => {
  world.commit(checkout);
  return world.byHand(`${checkout.id}: commit all`);
};

export const push: Act = (world, checkout) => {
  const { origin } = checkout.project;
  const tip = origin && textAt(join(origin, 'refs/heads/main')).trim();
  if (!tip || !world.tryGit(checkout, 'merge-base', '--is-ancestor', tip, 'HEAD')) return false;
  world.commit(checkout);
  world.git(checkout, 'push', 'origin', 'HEAD:main');
  return world.byHand(`${checkout.id}: commit all; git push origin HEAD:main`);
};

export const pull: Act = async (world, checkout) => {
  const { origin } = checkout.project;
  const tip = origin && textAt(join(origin, 'refs/heads/main')).trim();
  if (!tip || world.tryGit(checkout, 'merge-base', '--is-ancestor', tip, 'HEAD')) return false;
  await afterSync(world, checkout);
  return (
    world.tryGit(checkout, 'pull', '--ff-only', 'origin', 'main') &&
    world.byHand(`${checkout.id}: git pull origin main`)
  );
};

/** Goes to the other of two branches. */
export const branch: Act = async (world, checkout) => {
  const head = textAt(join(checkout.dir, '.git/HEAD'));
  if (!head) return false;
  const isNew = !existsSync(join(checkout.dir, '.git/refs/heads/side'));
  const args = isNew ? ['-c', 'side'] : [head.includes('side') ? 'main' : 'side'];
  if (!isNew) {
    await afterSync(world, checkout);
    world.commit(checkout);
  }
  world.git(checkout, 'switch', ...args);
  return world.byHand(`${checkout.id}: ${isNew ? '' : 'commit all; '}git switch ${args.join(' ')}`);
};

/** Merges the origin's main, or the other branch. One side wins each conflict of lines, and any other conflict ends it. */
export const merge: Act = async (world, checkout, choices) => {
  const side = formOf(choices, ['theirs', 'ours']);
  const { origin } = checkout.project;
  const tips = [
    ['origin/main', origin && textAt(join(origin, 'refs/heads/main'))],
    ...['main', 'side'].map((name) => [name, textAt(join(checkout.dir, '.git/refs/heads', name))]),
  ];
  const [other] =
    tips.find(
      ([, tip]) => tip && !world.tryGit(checkout, 'merge-base', '--is-ancestor', tip.trim(), 'HEAD'),
    ) ?? [];
  if (!other) return false;
  await afterSync(world, checkout);
  world.commit(checkout);
  if (origin) world.git(checkout, 'fetch', 'origin');
  const isMerged = world.tryGit(checkout, '-c', 'merge.directoryRenames=true', 'merge', '-X', side, other);
  if (!isMerged) world.tryGit(checkout, 'merge', '--abort');
  return world.byHand(`${checkout.id}: commit all${isMerged ? `; git merge -X ${side} ${other}` : ''}`);
};

export const discard: Act = (world, checkout) => {
  world.git(checkout, 'checkout', '.');
  world.git(checkout, 'clean', '-fd');
  return world.byHand(`${checkout.id}: git checkout . && git clean -fd`);
};
