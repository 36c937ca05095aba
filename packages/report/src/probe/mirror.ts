import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileError, isDir, isInside, recordOf, selfAndAncestors, toJsonText } from '@memfleet/base/files';
import { type AgentContext, clientStateOf, declaredHooks, SWITCH_VARIABLES } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { copyImports } from './copies.ts';
import { mirrorPlugins } from './plugins.ts';

/** The client only reads these. They are linked, not copied, because imports resolve from a file's real location. */
const LINKED = [
  'CLAUDE.md',
  'rules',
  'agents',
  'skills',
  'commands',
  'output-styles',
  'memfleet',
  'hooks',
  'scripts',
];
const WRITTEN_BY_THE_CLIENT =
  /^(?:projects|plugins|agent-memory|history\.jsonl|settings\.json|\.claude\.json|\.credentials\.json)$/;
const APPROVALS = ['hasClaudeMdExternalIncludesApproved', 'hasTrustDialogAccepted'];

export interface Mirror {
  /** Holds the config dir, and the probe's own files beside it. */
  dir: string;
  configDir: string;
  /** The user's CLAUDE.md was copied and not linked, so the client cannot see that the two are one file. */
  hasCopiedClaudeMd: boolean;
  /** Maps a path in the mirror to the user's real one. */
  original(path: string): string;
  remove(): void;
}

/** A stand-in for an agent's config dir, so that the client's transcripts and state go to a temp dir. */
export function mirrorConfigDir(context: AgentContext, platform: string): Mirror {
  const { fleet, agent } = context;
  const { files } = fleet;
  const dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'memfleet-probe-')));
  // It keeps the config dir's name, so that globs which mention `.claude` still match.
  const configDir = join(dir, 'mirror', basename(agent.configDir));
  const write = (name: string, content: string | Uint8Array | undefined) => {
    if (content === undefined) return;
    fs.mkdirSync(dirname(join(configDir, name)), { recursive: true });
    fs.writeFileSync(join(configDir, name), content);
  };

  // The client makes a store that does not exist yet, even one outside the config dir.
  const stores = [context.memory.dir, ...context.definitions.flatMap(({ memoryDir }) => memoryDir ?? [])];
  const absent = stores
    .flatMap((store) => selfAndAncestors(store).filter((path) => !files.stat(path)))
    .sort((a, b) => b.length - a.length);
  const remove = () => {
    fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    for (const path of absent)
      if (fs.existsSync(path) && fs.readdirSync(path).length === 0) fs.rmdirSync(path);
  };

  const originals = new Map<string, string>();
  try {
    write('.claude.json', toJsonText(stateToCopy(clientStateOf(fleet, agent))));
    mirrorPlugins(context, configDir, write);
    const indexes = (parent: string, ...below: string[]) =>
      files.list(join(agent.configDir, parent)).map(({ name }) => join(parent, name, ...below, INDEX_NAME));
    for (const name of ['settings.json', ...indexes('projects', 'memory'), ...indexes('agent-memory')])
      write(name, files.read(join(agent.configDir, name)));

    const commands = context.settings.files.flatMap(declaredHooks).map(({ command }) => command);
    const hookFiles = commands.flatMap((command) =>
      [...command.matchAll(/CLAUDE_CONFIG_DIR[}"]*\/([^/"'\s]+)/g)].map((match) => match[1]),
    );
    const forHooks = files
      .list(agent.configDir)
      .map(({ name }) => name)
      .filter((name) => hookFiles.includes(name) && !WRITTEN_BY_THE_CLIENT.test(name));
    for (const name of [...LINKED, ...forHooks]) {
      const [original, mirrored] = [join(agent.configDir, name), join(configDir, name)];
      if (!files.stat(original) || fs.existsSync(mirrored)) continue;
      // Without special rights, Windows links only to a directory.
      if (platform === 'win32' && !isDir(files, original)) {
        write(name, files.read(original));
        originals.set(mirrored, original);
      } else link(original, mirrored);
    }
    copyImports(context, dir, originals);
  } catch (error) {
    remove();
    throw error;
  }
  return {
    dir,
    configDir,
    remove,
    hasCopiedClaudeMd: originals.has(join(configDir, 'CLAUDE.md')),
    original: (path) =>
      originals.get(path) ??
      (isInside(configDir, path) ? agent.configDir + path.slice(configDir.length) : path),
  };
}

function link(original: string, mirrored: string): void {
  try {
    fs.symlinkSync(original, mirrored, 'junction');
  } catch (error) {
    throw fileError('make a link there', mirrored, error);
  }
}

/** The parts of the client's state that are copied. The account details are not. */
function stateToCopy({ projects, skillUsage, env }: Record<string, unknown>): object {
  const approvalsOf = (project: unknown) =>
    Object.fromEntries(APPROVALS.map((key) => [key, recordOf(project)[key] === true]));
  const approvals = Object.entries(recordOf(projects)).map(([path, project]) => [path, approvalsOf(project)]);
  const switches = SWITCH_VARIABLES.map((name) => [name, recordOf(env)[name]]);
  return { projects: Object.fromEntries(approvals), skillUsage, env: env && Object.fromEntries(switches) };
}
