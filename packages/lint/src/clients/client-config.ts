// Edits to another client's config in the repo.
import { join } from 'node:path';
import { lineEndingOf, MemfleetError, readExactText, withoutBom } from '@memfleet/base/files';
import { jsonc } from '@memfleet/base/lazy';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import type { Means } from '@memfleet/model/clients';

/** Sets a key above the first table, where TOML's top-level keys are. */
export function setInToml(draft: Draft, file: string, key: string, value: number | string[]): void {
  const text = readExactText(draft.files, file) ?? '';
  const body = withoutBom(text);
  const line = `${key} = ${JSON.stringify(value)}`;
  const present = new RegExp(`^[ \\t]*${key}[ \\t]*=[ \\t]*(\\S+)`, 'm').exec(
    body.split(/^\s*\[/m, 1)[0] ?? '',
  );
  if (present && !/^[\d_]+$/.test(present[1] ?? ''))
    throw new MemfleetError(`sets ${key} already`, { code: 'in-the-way', file });
  const next = present ? body.replace(present[0], line) : line + lineEndingOf(body) + body;
  draft.write(file, text.slice(0, text.length - body.length) + next);
}

/** Adds a file's name to the list that a client's config has for it. */
export function addToConfig(
  draft: Draft,
  root: string,
  { file, format, key }: Extract<Means, { by: 'config' }>,
  name: string,
): void {
  const path = [`${join(root, file)}c`].find((one) => draft.files.stat(one)) ?? join(root, file);
  if (format === 'toml') {
    setInToml(draft, path, key.join('.'), [name]);
    return;
  }
  const present = key.reduce(
    (table, step) => table?.[step],
    jsonc().parse(withoutBom(readExactText(draft.files, path) ?? '')),
  );
  if (Array.isArray(present)) {
    if (!present.includes(name)) editJsonFile(draft, path, [...key, -1], name);
  } else editJsonFile(draft, path, key, [present ?? [], name].flat());
}

export const wordsFor = (means: Exclude<Means, { by: 'nothing' }>, name: string): string =>
  means.by === 'import'
    ? `Add the line @${name} to ${means.file}.`
    : `Add "${name}" to the list ${means.key.join('.')} in ${means.file}.${means.onlyIf ? ` That works if ${means.onlyIf}.` : ''}`;
