import { isRecord, withoutBom } from '@memfleet/base/files';
import { parseBriefCommand, parseCommand } from '@memfleet/model/hook-script';
import { editJson, type JsonPath, type Merge, mergeJson } from '../plan/index.ts';

interface Found {
  /** Which generated hook it is, whatever form its command has. Undefined for a user's own. */
  id: string | undefined;
  entry: JsonPath;
  index: number;
}

function idOf(event: string, command: string): string | undefined {
  const [parsed, brief] = [parseCommand(command), parseBriefCommand(command)];
  return parsed
    ? [event, parsed.subdir, parsed.group, parsed.part].join(' ')
    : brief && `brief ${brief.part}`;
}

function hooksIn(text: string): Found[] {
  const settings: unknown = JSON.parse(withoutBom(text).trim() || '{}');
  const events = isRecord(settings) && isRecord(settings.hooks) ? Object.entries(settings.hooks) : [];
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  return events.flatMap(([event, entries]) =>
    listOf(entries).flatMap((entry, at) =>
      listOf(isRecord(entry) && entry.hooks).map((hook, index) => {
        const id = isRecord(hook) && typeof hook.command === 'string' ? idOf(event, hook.command) : undefined;
        return { id, entry: ['hooks', event, at], index };
      }),
    ),
  );
}

/** A generated hook is known by its command, whatever has been added to it or beside it since. */
export const mergeSettings: Merge = (texts) => {
  const merged = mergeJson(texts);
  if (merged === undefined) return undefined;
  const before = new Set(hooksIn(texts.original).map(({ id }) => id));
  const added = new Set(hooksIn(texts.applied).flatMap(({ id }) => (id && !before.has(id) ? id : [])));
  let text = merged;
  for (const { id, entry, index } of hooksIn(merged).reverse()) {
    if (!id || !added.has(id)) continue;
    const isAlone = hooksIn(text).filter((other) => other.entry.join() === entry.join()).length === 1;
    text = editJson(text, isAlone ? entry : [...entry, 'hooks', index], undefined);
  }
  return text;
};
