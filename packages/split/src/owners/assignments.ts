import { posix } from 'node:path';
import { assertWithin, listOf, MemfleetError, unique } from '@memfleet/base/files';
import { picomatch } from '@memfleet/base/lazy';
import type { Agent, Fleet } from '@memfleet/model';
import { type Memory, withoutPin } from '@memfleet/model/store';
import type { PlanFile } from '../options.ts';
import type { OwnerVerdict } from './decide.ts';

/** An agent's name, several of them, or `all`. */
type Owner = string | string[];

export function agentsNamed(fleet: Fleet, owner: Owner, where: string): Agent[] {
  const byName = (name: string) => fleet.agents.find((agent) => agent.name === name);
  const names = [owner]
    .flat()
    .flatMap((name) => (byName(name) ? [name] : name.split(',').map((part) => part.trim())));
  return unique(
    names.flatMap((name) => {
      const agent = byName(name);
      if (agent || name === 'all') return agent ?? fleet.agents;
      throw new MemfleetError(`${where} names "${name}", which is no agent`, {
        code: 'unknown-name',
        nextStep: `Choose from ${listOf([...fleet.agents.map((known) => known.name), 'all'], 20)}.`,
      });
    }),
  );
}

/** The owners that the user has chosen: flags, then a plan file, then the config. Of two globs, the later wins. */
export class Assignments {
  readonly #flags: GlobRule[];
  readonly #config: GlobRule[];
  readonly #planned = new Map<string, OwnerVerdict>();
  readonly #used = new Set<GlobRule>();

  constructor(fleet: Fleet, assign: Record<string, Owner> = {}, plan?: PlanFile) {
    this.#flags = Object.entries(assign).map(([glob, owner]) =>
      globRule(fleet, glob, owner, `--assign ${glob}`),
    );
    this.#config = Object.entries(fleet.config.split?.assign ?? {}).map(([glob, owner]) =>
      globRule(fleet, glob, owner, `the config, for ${glob},`),
    );
    for (const { store, id, owner } of plan?.memories ?? []) {
      const owners = agentsNamed(fleet, owner ?? [], `the plan file, for ${id},`);
      const because = owners.length > 0 ? 'assigned in the plan file' : 'left open in the plan file';
      this.#planned.set(`${store}\0${id}`, {
        owners,
        evidence: owners.length > 0 ? 'assigned' : 'none',
        because,
      });
    }
  }

  /** The config's rules apply only to a common store. They take nothing out of an agent's own store. */
  verdictOn(storeDir: string, memory: Memory, isCommon: boolean): OwnerVerdict | undefined {
    const matching = this.#flags.filter((rule) => rule.matches(memory));
    for (const rule of matching) this.#used.add(rule);
    return (
      matching.at(-1)?.verdict ??
      this.#planned.get(`${storeDir}\0${memory.id}`) ??
      this.#config.findLast((rule) => isCommon && rule.matches(memory))?.verdict
    );
  }

  /** The `--assign` globs that have matched nothing so far. */
  get unmatched(): string[] {
    return this.#flags.filter((rule) => !this.#used.has(rule)).map(({ glob }) => glob);
  }
}

interface GlobRule {
  glob: string;
  matches(memory: Memory): boolean;
  verdict: OwnerVerdict;
}

/** Whether a glob matches one of these names, or one of these texts. */
export function globTest(glob: string): (names: string[], texts: string[]) => boolean {
  assertWithin('globChars', glob.length, 'the glob');
  const isMatch = picomatch().matcherOf(glob, { dot: true });
  const asName = (text: string) => withoutPin(text).replace(/[\s/]+/g, ' ');
  return (names, texts) => [...names, ...texts.map(asName)].some((name) => name === glob || isMatch(name));
}

/** A glob is tried on a file's path and name. An entry with no file is tried by its id and its text. */
export function matcherFor(glob: string): (memory: Memory, ...otherTexts: string[]) => boolean {
  const test = globTest(glob);
  return ({ id, file, entries }, ...otherTexts) =>
    file
      ? test([id, posix.basename(file)], otherTexts)
      : test([id], [entries[0]?.passage.text ?? '', ...otherTexts]);
}

function globRule(fleet: Fleet, glob: string, owner: Owner, where: string): GlobRule {
  return {
    glob,
    matches: matcherFor(glob),
    verdict: {
      owners: agentsNamed(fleet, owner, where),
      evidence: 'assigned',
      because: `assigned by ${where.replace(/,$/, '')}`,
    },
  };
}
