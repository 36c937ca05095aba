// What the client loads, read from the disk with none of memfleet's code.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const [MAX_LINES, MAX_CHARS] = [200, 25_000];
/** The route of the store that the client gives to everyone in a repo. */
export const DEFAULT = 'default';
/** The player keeps this file in each agent's directory. It says who that is, wherever git or a rename takes it. */
export const BADGE = 'badge.txt';

/** Where an agent finds one text. */
export interface Sighting {
  /** How the settings name the store. */
  route: string;
  file: string;
  line: string;
}

export interface View {
  /** Where the agent saves. */
  store: string;
  route: string;
  /** The directory of each store whose index it is given, by route. */
  routes: Map<string, string>;
  /** By their ids, such as `m3.7`: the text that step 7 wrote in the memory that step 3 saved. */
  texts: Map<string, Sighting>;
}

interface Settings {
  autoMemoryDirectory?: string;
  autoMemoryEnabled?: boolean;
  hooks?: { SessionStart?: { hooks: { command: string }[] }[] };
}

interface Manifest {
  groups?: { name: string; files: { path: string }[] }[];
}

export const textAt = (path: string): string =>
  existsSync(path) && statSync(path).isFile() ? readFileSync(path, 'utf8') : '';

const jsonAt = <Data>(path: string): Data => JSON.parse(textAt(path) || '{}');

export const sessionsOf = (home: string, dir: string): string =>
  join(home, '.claude/projects', dir.replace(/[^A-Za-z0-9]/g, '-'));

export function defaultStoreOf(home: string, root: string): string {
  const [, mainCheckout = root] = /^gitdir: (.*)\/\.git\/worktrees\//.exec(textAt(join(root, '.git'))) ?? [];
  return join(sessionsOf(home, mainCheckout), 'memory');
}

export const agentsIn = (root: string): string[] =>
  (existsSync(join(root, 'agents')) ? readdirSync(join(root, 'agents')) : []).filter((name) =>
    existsSync(join(root, 'agents', name, 'CLAUDE.md')),
  );

export const linksIn = (file: string, text: string): string[] =>
  [...text.matchAll(/\]\(<?(.*?)>?\)/g)].map(([, to = '']) => resolve(dirname(file), decodeURI(to)));

function capped(index: string): string {
  const text = index.replace(/^---\n.*?\n---\n/s, '').replace(/^<!--.*?-->\n?/gms, '');
  const head = `${text.trim().split('\n').slice(0, MAX_LINES).join('\n')}\n`;
  return head.slice(0, head.lastIndexOf('\n', MAX_CHARS));
}

/** What the main thread of an agent that starts in `dir` is given, and all that it can reach from there by links. */
export function viewFrom(home: string, root: string, dir: string): View {
  const layers = [
    join(home, '.claude/settings.json'),
    join(dir, '.claude/settings.json'),
    join(dir, '.claude/settings.local.json'),
    join(root, '.claude/settings.local.json'),
  ].map((path) => jsonAt<Settings>(path));
  const { autoMemoryDirectory: named = '', autoMemoryEnabled }: Settings = Object.assign({}, ...layers);
  const pathOf = (path: string) => resolve(dir, path.replace(/^~(?=\/)/, home));
  const route = /^~?\//.test(named) ? named : DEFAULT;
  const store = route === DEFAULT ? defaultStoreOf(home, root) : pathOf(route);
  const view: View = { store, route, routes: new Map(), texts: new Map() };

  const opened = new Set<string>();
  const read = (route: string, file: string, text = textAt(file)) => {
    if (opened.has(file)) return;
    opened.add(file);
    for (const line of text.split('\n'))
      for (const [, id = ''] of line.matchAll(/\{(m[\d-]+\.\w+)\}/g))
        if (!view.texts.has(id)) view.texts.set(id, { route, file, line });
    for (const linked of linksIn(file, text)) read(route, linked);
  };

  if (autoMemoryEnabled !== false) {
    view.routes.set(route, store);
    read(route, join(store, 'MEMORY.md'), capped(textAt(join(store, 'MEMORY.md'))));
  }
  const commands = layers.flatMap(({ hooks }) => hooks?.SessionStart ?? []).flatMap(({ hooks }) => hooks);
  for (const { name, files } of jsonAt<Manifest>(join(dir, '.claude/memfleet/context.json')).groups ?? []) {
    const runs = commands.some(({ command }) => {
      const script = /\.claude\/memfleet\/\w+\.cjs/.exec(command)?.[0];
      return (
        script &&
        existsSync(join(script.endsWith('fleet.cjs') ? root : dir, script)) &&
        command.endsWith(` ${name} 1`)
      );
    });
    for (const { path } of files.filter(({ path }) => runs && path.endsWith('/MEMORY.md'))) {
      const printed = pathOf(dirname(path));
      const by = printed === store ? route : dirname(path);
      view.routes.set(by, printed);
      read(by, pathOf(path));
    }
  }
  return view;
}
