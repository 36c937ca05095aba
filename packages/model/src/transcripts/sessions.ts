import { type FileView, pathIn, recordOf, scalarText, textsOf, unique } from '@memfleet/base/files';
import { projectKey } from '../claude-code/index.ts';
import { scanRecords } from './records.ts';
import { type Launcher, namedFolderOf, type Roster } from './roster.ts';
import { keyStartsWith } from './spelling.ts';

export interface Transcript {
  sessionId: string;
  file: string;
  /** The name of its folder under `projects`. */
  key: string;
}

/** How a session was started, as far as its transcript says. */
export interface Launch {
  dir: string | undefined;
  role: string | undefined;
}

export function transcriptsIn(files: FileView, configDir: string, key: string): Transcript[] {
  const dir = pathIn(configDir, 'projects', key);
  return files
    .list(dir)
    .filter(({ name }) => name.endsWith('.jsonl'))
    .map(({ name }) => ({ sessionId: name.slice(0, -'.jsonl'.length), file: pathIn(dir, name), key }));
}

/** The fleet's transcripts that may be from one of these directories, or from below it. */
export function transcriptsBelow(
  { files, agents, environment }: Roster,
  dirs: string[],
): (Transcript & { configDir: string })[] {
  const named = agents.map((agent) => namedFolderOf(environment, agent));
  return unique(agents.map(({ configDir }) => configDir)).flatMap((configDir) =>
    files
      .list(pathIn(configDir, 'projects'))
      .filter(({ name }) => named.includes(name) || dirs.some((dir) => keyStartsWith(name, dir)))
      .flatMap(({ name }) => transcriptsIn(files, configDir, name))
      .map((transcript) => ({ ...transcript, configDir })),
  );
}

export function hasSessions(files: FileView, { configDir, dir }: Launcher): boolean {
  return transcriptsIn(files, configDir, projectKey(dir)).length > 0;
}

/** Reads only the start of the file. Later lines have the directory that the agent has moved to. */
export function launchOf(files: FileView, file: string): Launch {
  const launch: Launch = { dir: undefined, role: undefined };
  const options = {
    containing: ['"cwd"', '"agent-setting"'],
    chunkBytes: 32 * 1024,
    afterChunk: () => launch.dir !== undefined,
  };
  for (const record of scanRecords(files, file, options)) {
    if (typeof record.cwd === 'string') launch.dir ??= record.cwd;
    if (record.type === 'agent-setting' && typeof record.agentSetting === 'string')
      launch.role ??= record.agentSetting;
  }
  return launch;
}

export function rolesStartedIn(files: FileView, { configDir, dir }: Launcher): Set<string | undefined> {
  return new Set(
    transcriptsIn(files, configDir, projectKey(dir)).map(({ file }) => launchOf(files, file).role),
  );
}

/** The session's first system prompt. Empty for a transcript that does not record it. */
export function systemPromptOf(files: FileView, file: string): string {
  for (const { attachment } of scanRecords(files, file, { containing: ['"prompt_snapshot"'] }))
    if (recordOf(attachment).type === 'prompt_snapshot')
      return textsOf(recordOf(attachment).systemPrompt).join('\n');
  return '';
}

export function firstTimestampOf(files: FileView, transcript: string): number | undefined {
  for (const { timestamp } of scanRecords(files, transcript, {
    containing: ['"timestamp"'],
    chunkBytes: 32 * 1024,
  })) {
    const time = Date.parse(scalarText(timestamp));
    if (!Number.isNaN(time)) return time;
  }
  return undefined;
}
