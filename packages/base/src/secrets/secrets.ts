import { inColumns } from './columns.ts';
import { LABEL_CUE } from './label.ts';
import { labelledIn } from './labelled.ts';
import { scan } from './scan.ts';
import { joined, type Secret } from './secret.ts';
import { inSlots } from './slots.ts';
import { suspectsIn } from './suspects.ts';

const BATCH_CHARS = 200_000;
const LONG_TEXT = 4_000;

/** Values that only the text around them gives away. Most texts have no label, and one search for that is quick. */
const inContext = (text: string) => [
  ...inSlots(text),
  ...(LABEL_CUE.test(text) ? [...labelledIn(text), ...(text.includes('|') ? inColumns(text) : [])] : []),
];

interface Examined {
  text: string;
  suspects: string;
  secrets: Secret[];
}

export const findSecrets = (text: string): Secret[] => findSecretsInEach([text])[0] ?? [];

/** The secrets of each text. Only the suspect parts are scanned at first, and in batches, since each scan has a fixed cost. */
export function findSecretsInEach(texts: string[]): Secret[][] {
  // Every agent has a copy of each unsorted memory. A long text is seldom a copy, and costs more to compare.
  const short = new Map<string, Examined>();
  const pending: Examined[] = [];
  const all = texts.map((text) => {
    const known = text.length < LONG_TEXT && short.get(text);
    if (known) return known;
    const examined = {
      text,
      suspects: suspectsIn(text),
      secrets: inContext(text),
    };
    if (text.length < LONG_TEXT) short.set(text, examined);
    if (examined.suspects) pending.push(examined);
    return examined;
  });
  for (let first = 0, next = 0; first < pending.length; first = next) {
    for (let chars = 0; next < pending.length && chars < BATCH_CHARS; next++)
      chars += pending[next]?.suspects.length ?? 0;
    const batch = pending.slice(first, next);
    if (scan(batch.map(({ suspects }) => suspects).join('\n\n')).length === 0) continue;
    for (const one of batch) one.secrets = [...scan(one.text), ...one.secrets];
  }
  return all.map(({ text, secrets }) => (secrets.length > 1 ? joined(text, secrets) : secrets));
}
