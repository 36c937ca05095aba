import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { additionsFor, answerWith, partsFor } from './additions.mjs';

/** One bad file must not stop the others. @template T @param {() => T} get @param {T} otherwise */
function attempt(get, otherwise) {
  try {
    return get();
  } catch {
    return otherwise;
  }
}

/** @param {string} path */
const realPath = (path) => attempt(() => realpathSync.native(path), path);
/** @param {string} dir @returns {string[]} */
const markdownIn = (dir) =>
  attempt(() => readdirSync(dir).sort(), []).flatMap((name) =>
    name.endsWith('.md') ? join(dir, name) : markdownIn(join(dir, name)),
  );

const { CLAUDE_PROJECT_DIR = '.', CLAUDE_CONFIG_DIR } = process.env;
const managedDirs = new Map([
  ['darwin', '/Library/Application Support/ClaudeCode'],
  ['win32', 'C:\\Program Files\\ClaudeCode'],
]);
const home = realPath(homedir());
const additions = additionsFor(
  {
    root: realPath(join(__dirname, '../..')),
    launchDir: realPath(CLAUDE_PROJECT_DIR),
    home,
    configDir: CLAUDE_CONFIG_DIR || join(home, '.claude'),
    managedDir: managedDirs.get(process.platform) ?? '/etc/claude-code',
    stateFile: join(CLAUDE_CONFIG_DIR || home, '.claude.json'),
    read: (path) =>
      attempt(() => (statSync(path).isFile() ? readFileSync(path, 'utf8') : ''), '').replaceAll('\r\n', '\n'),
    markdownIn,
    realPath,
  },
  JSON.parse(readFileSync(0, 'utf8')).agent_type,
);
const [part = 1, hooks = 1] = process.argv.slice(2).map(Number);
process.stdout.write(answerWith(additions && partsFor(additions, hooks)[part - 1]));
