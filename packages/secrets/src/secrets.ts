import { memoize } from '@memfleet/files';
import { type Secret, scan } from './scan.ts';
import { suspectsIn } from './suspects.ts';

const BATCH_CHARS = 200_000;
const LONG_TEXT = 4_000;

export const findSecrets = async (text: string): Promise<Secret[]> =>
  (await findSecretsInEach([text]))[0] ?? [];

/** The secrets of each text. Only the suspect parts are scanned at first, and in batches, since each scan has a fixed cost. */
export async function findSecretsInEach(texts: string[]): Promise<Secret[][]> {
  const found = new Map<string, Secret[]>();
  // Every agent has a copy of each unsorted memory. A long text is seldom a copy, and costs more to compare.
  const suspectsInShort = memoize(suspectsIn);
  const suspects: { text: string; parts: string }[] = [];
  for (const text of texts) {
    const parts = text.length < LONG_TEXT ? suspectsInShort(text) : suspectsIn(text);
    if (parts) suspects.push({ text, parts });
  }
  for (let first = 0, next = 0; first < suspects.length; first = next) {
    for (let chars = 0; next < suspects.length && chars < BATCH_CHARS; next++)
      chars += suspects[next]?.parts.length ?? 0;
    const batch = suspects.slice(first, next);
    if ((await scan(batch.map(({ parts }) => parts).join('\n\n'))).length === 0) continue;
    for (const { text } of batch) if (!found.has(text)) found.set(text, await scan(text));
  }
  return texts.map((text) => (found.size > 0 && found.get(text)) || []);
}

function maskerFor(secrets: Secret[]): (text: string) => string {
  const longestFirst = [...new Set(secrets.map(({ value }) => value))].sort((a, b) => b.length - a.length);
  return (text) =>
    longestFirst.reduce((masked, value) => masked.replaceAll(value, value.replace(/[^\r\n]/g, '*')), text);
}

/** Stars take a secret's place char for char, so sizes and cuts stay where they were. */
export const maskSecrets = async (text: string): Promise<string> => maskerFor(await findSecrets(text))(text);

export async function maskSecretsInEach(texts: string[]): Promise<string[]> {
  return (await findSecretsInEach(texts)).map((secrets, index) => maskerFor(secrets)(texts[index] as string));
}

/** The same for every string in a piece of JSON data, in one scan. */
export async function maskSecretsIn<Data>(data: Data): Promise<Data> {
  const strings: string[] = [];
  const json = JSON.stringify(data, (_, value) => {
    if (typeof value === 'string') strings.push(value);
    return value;
  });
  const secrets = await findSecrets(strings.join('\n'));
  if (secrets.length === 0) return data;
  const mask = maskerFor(secrets);
  return JSON.parse(json, (_, value) => (typeof value === 'string' ? mask(value) : value));
}
