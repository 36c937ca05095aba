import { isAbsolute, resolve } from 'node:path';
import { INDEX_CAP, INDEX_NAME, projectKey, switchValue } from '@memfleet/client';
import { expandHome, type FileView, memoizeWeakly, pathIn } from '@memfleet/files';
import { projectDirOf } from '@memfleet/git';
import { type Reader, readPlainDocument } from '../documents.ts';
import type { Agent, Place } from '../fleet/types.ts';
import type { Setting, Settings } from './settings.ts';

export interface Memory {
  /** Where the client keeps this agent's auto-memory, or would if it were on. */
  dir: string;
  /** Why auto-memory is off, if it is. */
  offBecause: string | undefined;
  /** The `autoMemoryDirectory` that wins. It may be one that the client cannot use. */
  setting: (Setting<string> & { usable: boolean }) | undefined;
}

export function defaultMemoryDir(files: FileView, agent: Agent): string {
  return pathIn(agent.configDir, 'projects', projectKey(projectDirOf(files, agent.dir)), 'memory');
}

export function memoryOf(place: Place, agent: Agent, settings: Settings): Memory {
  const file = settings.files.find(
    ({ data, scope }) =>
      data.autoMemoryDirectory !== undefined &&
      (scope !== 'project' || place.client.memoryDirInProjectSettings),
  );
  const value = file?.data.autoMemoryDirectory ?? '';
  const usable = isAbsolute(value) || /^~\/./.test(value);
  return {
    dir: usable ? resolve(expandHome(value, place.environment.home)) : defaultMemoryDir(place.files, agent),
    offBecause: whyOff(agent, settings),
    setting: file && { value, file, usable },
  };
}

function whyOff(agent: Agent, settings: Settings): string | undefined {
  const disabled = switchValue(settings.variable('CLAUDE_CODE_DISABLE_AUTO_MEMORY'));
  if (agent.bare) return 'the agent starts with --bare';
  if (disabled !== undefined) return disabled ? 'CLAUDE_CODE_DISABLE_AUTO_MEMORY is set' : undefined;
  return settings.value('autoMemoryEnabled')?.value === false ? 'autoMemoryEnabled is false' : undefined;
}

export interface Index {
  /** What the client would pass on if it had no cap. */
  text: string;
  /** The start of `text` that it does pass on. */
  loaded: string;
  lines: number;
  /** What the client holds against the cap: a CRLF counts as two. */
  countedChars: number;
}

export function capIndex(counted: string): Index {
  const lines = counted.split('\n');
  let loaded = lines.slice(0, INDEX_CAP.lines).join('\n');
  if (loaded.length > INDEX_CAP.chars) {
    const lineEnd = loaded.lastIndexOf('\n', INDEX_CAP.chars);
    loaded = loaded.slice(0, lineEnd > 0 ? lineEnd : INDEX_CAP.chars);
  }
  const withLf = (text: string) => text.replace(/\r(?=\n|$)/g, '');
  return { text: withLf(counted), loaded: withLf(loaded), lines: lines.length, countedChars: counted.length };
}

const capOnce = memoizeWeakly(({ visible }: { visible: string }) => capIndex(visible));

/** The index of an auto-memory store. */
export function readIndex(reader: Reader, dir: string): Index | undefined {
  const document = readPlainDocument(reader, pathIn(dir, INDEX_NAME));
  return document && capOnce(document);
}
