import { createSandbox, type Random, Symlink, type Tree } from '@memfleet/sandbox';
import { environmentOf, type Fleet, loadFleet } from '../index.ts';
import type { ClientView } from './view.ts';

/** `$REPO` in a text stands for the repo's path. */
export interface Layout {
  tree: Tree;
  launchDir?: string;
  git?: boolean;
}

/** What a client does with some files. It must hold for the model, and for the real client. */
export interface Case extends Layout {
  name: string;
  /** The marks of the instructions that arrive, without `MK-`: file by file, each before its imports. */
  marks: string;
  skills?: string[];
  /** The subagents to start, and whether each inherits the instructions. */
  subagents?: Record<string, boolean>;
}

/** What a client's folder has for the tests, in `cases.test-data.ts`. */
export interface Cases {
  fixed: Case[];
  /**
   * The client's configs and definitions for a random tree. `dirs` lead down to the launch dir. All but the root end in
   * `/`.
   */
  randomConfig(random: Random, dirs: string[]): Tree;
}

export const casesOf = async (client: string): Promise<Cases> =>
  (await import(new URL(`./${client}/cases.test-data.ts`, import.meta.url).href)).cases;

export const MARK = /(?<=MK-)[\w-]+/g;

export const marksOf = ({ loaded }: ClientView): string[] =>
  loaded.flatMap(({ arrives }) => arrives.match(MARK) ?? []);

export const link = (target: string): Symlink => new Symlink(target);

export const definition = (name: string, more = '', description = `About ${name}`): string =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nThe body of ${name}.\n`;

export function setUp({ tree, launchDir = '', git }: Layout, variables = {}): { fleet: Fleet; dir: string } {
  const sandbox = createSandbox({ [`${launchDir || '.'}/.keep`]: '' }, { git });
  const filled = (content: Tree[string]) =>
    content instanceof Symlink
      ? content
      : (typeof content === 'string' ? content : JSON.stringify(content)).replaceAll('$REPO', sandbox.repo);
  sandbox.write(Object.fromEntries(Object.entries(tree).map(([path, content]) => [path, filled(content)])));
  const environment = environmentOf({ ...sandbox.variables, ...variables });
  return { fleet: loadFleet({ dir: sandbox.repo, environment }), dir: sandbox.path(launchDir) };
}
