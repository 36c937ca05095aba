import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Account, type Checkout, type Project, type Seat, type Seats } from './account.ts';
import { type Asked, accept, acceptCopies, acceptSuccessors, Fault, judge } from './judge.ts';
import { agentsIn, BADGE, textAt, viewFrom } from './look.ts';
import { memfleet, type Output, type Question } from './memfleet.ts';

export type Product = typeof memfleet;

/** A command that was carried out. */
export interface Change {
  args: string[];
  checkout: Checkout;
  start: number;
  end: number;
  before: Seats;
  after: Seats;
  /** Puts the account back, when the command is undone. */
  takeBack?(): void;
}

export function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Two machines, each a home in a temp dir, with real repos and a remote for sync. */
export class World {
  readonly dir: string;
  readonly account = new Account();
  readonly checkouts = new Map<string, Checkout>();
  readonly changes: Change[] = [];
  /** By what was copied: the function that puts it back. */
  readonly backups = new Map<string, () => void>();
  /** The steps so far, for a person to follow. */
  readonly story: string[] = [];
  /** For each command, why it was refused, if it was. */
  readonly refusals: (string | undefined)[] = [];
  seats: Seats = new Map();
  readonly #product: Product;
  readonly #lostBadges = new Map<string, string>();

  constructor(parent: string, product: Product = memfleet) {
    this.dir = realpathSync(mkdtempSync(join(parent, 'weeks-')));
    this.#product = product;
    const shop = this.addCheckout('A', 'shop', this.addProject('shop', true));
    write(join(shop.dir, 'CLAUDE.md'), '# Project\n');
    for (const name of ['ann', 'bob']) this.writeAgent(shop, name, name);
    this.git(shop, 'init', '--template=', '--initial-branch=main');
    this.git(shop, 'remote', 'add', 'origin', shop.project.origin as string);
    this.commit(shop);
    this.git(shop, 'push', 'origin', 'main');
    this.byHand('A and B are homes. A/shop is a repo with agents/ann and agents/bob, pushed to shop.git.');
  }

  addProject(name: string, hasOrigin: boolean): Project {
    return { name, origin: hasOrigin ? this.bare(name) : undefined, sent: new Map(), unsplit: new Set() };
  }

  addCheckout(machine: string, name: string, project: Project): Checkout {
    const home = join(this.dir, machine);
    const checkout = {
      id: `${machine}/${name}`,
      home,
      dir: join(home, name),
      project,
      leftStores: [],
      adopted: [],
    };
    mkdirSync(home, { recursive: true });
    this.checkouts.set(checkout.id, checkout);
    return checkout;
  }

  /** The path of a bare repository, which is made if need be. */
  bare(name: string): string {
    const dir = join(this.dir, `${name}.git`);
    for (const part of ['objects', 'refs']) mkdirSync(join(dir, part), { recursive: true });
    write(join(dir, 'HEAD'), 'ref: refs/heads/main\n');
    return dir;
  }

  writeAgent({ dir, project }: Checkout, name: string, badge: string): void {
    write(join(dir, 'agents', name, 'CLAUDE.md'), '# Agent\n\n@SOUL.md\n');
    write(join(dir, 'agents', name, 'SOUL.md'), `You are ${name}.\n`);
    write(join(dir, 'agents', name, BADGE), badge);
    project.unsplit.add(name);
  }

  #variables({ home }: Checkout): NodeJS.ProcessEnv {
    return { HOME: home, PATH: '/usr/bin:/bin', MEMFLEET_MACHINE: basename(home), GIT_CONFIG_NOSYSTEM: '1' };
  }

  #git(checkout: Checkout, args: string[]) {
    const settings = ['user.name=Test', 'user.email=test@example.com', 'maintenance.auto=false'];
    const all = [...settings.flatMap((one) => ['-c', one]), ...args];
    return spawnSync('git', all, { cwd: checkout.dir, env: this.#variables(checkout), encoding: 'utf8' });
  }

  /** Whether git succeeded. */
  tryGit(checkout: Checkout, ...args: string[]): boolean {
    return this.#git(checkout, args).status === 0;
  }

  git(checkout: Checkout, ...args: string[]): void {
    if (!this.tryGit(checkout, ...args)) throw new Error(`git ${args.join(' ')} failed in ${checkout.dir}`);
  }

  commit(checkout: Checkout): void {
    this.git(checkout, 'add', '--all');
    this.tryGit(checkout, 'commit', '--message', 'Work');
  }

  /** A pull brings back only the changed files of an agent that was renamed here. The pulled commit says whose they are. */
  #lostBadgeOf(checkout: Checkout, name: string): string {
    const key = `${checkout.id} ${name}`;
    const { stdout } = this.#git(checkout, ['show', `HEAD:agents/${name}/${BADGE}`]);
    if (stdout) this.#lostBadges.set(key, stdout);
    return this.#lostBadges.get(key) ?? `stray-${name}`;
  }

  look(): Seats {
    const seats: Seats = new Map();
    for (const checkout of this.checkouts.values()) {
      const seat = (name: string, dir: string, badge: string) => {
        const key = `${checkout.id} ${badge}${seats.has(`${checkout.id} ${badge}`) ? ` as ${name}` : ''}`;
        const person = `${checkout.project.name}/${badge}`;
        seats.set(key, { ...viewFrom(checkout.home, checkout.dir, dir), key, checkout, person, name, dir });
      };
      seat(basename(checkout.dir), checkout.dir, 'root');
      const agents = agentsIn(checkout.dir).map((name) => {
        const dir = join(checkout.dir, 'agents', name);
        return { name, dir, badge: textAt(join(dir, BADGE)) };
      });
      for (const { name, dir, badge } of agents) if (badge) seat(name, dir, badge);
      for (const { name, dir, badge } of agents)
        if (!badge) seat(name, dir, this.#lostBadgeOf(checkout, name));
    }
    return seats;
  }

  /** `root` is the agent that starts in the checkout itself. */
  seat(checkout: Checkout, name: string | undefined): Seat | undefined {
    const dir = name === 'root' ? checkout.dir : join(checkout.dir, 'agents', name ?? '');
    return [...this.seats.values()].find((seat) => seat.dir === dir);
  }

  /** Ends a step that memfleet had no part in. */
  byHand(told: string): true {
    this.story.push(told);
    this.seats = this.look();
    accept(this.account, this.seats);
    acceptSuccessors(this.account, this.seats);
    return true;
  }

  run(checkout: Checkout, args: string[]): Promise<Output> {
    return this.#product(this.#variables(checkout), checkout.dir, args);
  }

  /**
   * Runs a command and judges what it did. Unless it is refused, `done` enters it in the account and says what it asks
   * for. A refusal asks for nothing. If it is a question that `answer` has flags for, the command runs again with those.
   */
  async command(
    checkout: Checkout,
    args: string[],
    done: (change: Change) => Asked | Promise<Asked> = () => ({}),
    answer?: (question: Question) => string[],
  ): Promise<true> {
    const [before, start] = [this.seats, Date.now()];
    const told = `${checkout.id}: memfleet ${args.map((arg) => (arg.includes('*') ? `'${arg}'` : arg)).join(' ')} --yes`;
    const { error } = await this.run(checkout, [...args, '--yes']);
    this.story.push(error ? `${told}   # refused: ${error.message}` : told);
    if (error?.code === 'unexpected') throw new Fault('crash', error.message);
    // The gate has prevented the harm, but a planner that needs it has a fault.
    if (error?.message.endsWith('the plan does not say so'))
      throw new Fault('stopped by the gate', error.message);
    this.refusals.push(error && `${error.code}: ${error.message}`);

    const change: Change = { args, checkout, start, end: Date.now(), before, after: before };
    const asked = error ? {} : await done(change);
    this.changes.push(change);
    change.after = this.look();
    judge(this.account, before, change.after, asked);
    acceptCopies(this.account, before, change.after);
    this.seats = change.after;
    accept(this.account, this.seats);
    const flags = (error?.code === 'needs-answer' && answer?.(error)) || [];
    const isNew = (flag: string) => !args.includes(flag);
    return !flags.some(isNew) || this.command(checkout, [...args, ...flags.filter(isNew)], done, answer);
  }
}
