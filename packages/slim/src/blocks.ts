import { groupBy } from '@memfleet/files';
import type { Passage } from '@memfleet/markdown';

export type Raw = (passage: Passage) => string;

const STEP_NUMBER =
  /^\s*(?:(\d+)[.)] |[*_]*(?:(?:step|phase|paso|passo|étape|schritt|шаг|步骤|ステップ|단계) ?(\d+)|(\d+)[.)] ))/i;
export const TAG_LINE = /^<(\/?)([\w-]+)[^<>\n]*>/gm;
const LEAD_IN = /[:：][*_]*\s*$|^\*\*[^*\n]+\*\*$/;
const LED_IN: Passage['kind'][] = ['item', 'code', 'table-head'];

export function stepNumberOf(text: string): number | undefined {
  const number = STEP_NUMBER.exec(text)?.slice(1).find(Boolean);
  return number === undefined ? undefined : Number(number);
}

/** Makes a line such as "Before you commit:" the parent of the list, table or fence below it. */
export function attachToLeadIns(all: Passage[], raw: Raw): void {
  let leadIn: Passage | undefined;
  /** A lead-in that is followed by bold labels, each with its own list or fence. */
  let outer: Passage | undefined;
  for (const [index, passage] of all.entries()) {
    if (passage.kind === 'row') continue;
    if (leadIn && LED_IN.includes(passage.kind)) {
      passage.parent = leadIn;
      continue;
    }
    const isLeadIn = passage.kind === 'paragraph' && LEAD_IN.test(raw(passage).slice(-300));
    const isLabel = isLeadIn && raw(passage).startsWith('**');
    if (!isLabel) outer = undefined;
    else if (leadIn && leadIn === all[index - 1] && !raw(leadIn).endsWith('**')) outer = leadIn;
    passage.parent = outer ?? passage.parent;
    leadIn = isLeadIn ? passage : undefined;
  }
}

/** What must stay in one piece among a section's passages: each run of steps, tag with its content, table and fence. */
export function wholeBlocksIn(passages: Passage[], raw: Raw): Passage[][] {
  const blockOf = new Map<Passage, Passage>();
  const join = (from: number, to: number) => {
    const first = blockOf.get(passages[from] as Passage) ?? (passages[from] as Passage);
    for (const passage of passages.slice(from, to + 1)) blockOf.set(passage, first);
  };
  let lastStep: { index: number; number: number } | undefined;
  const openTags = new Map<string, number>();
  for (const [index, passage] of passages.entries()) {
    const { kind, parent } = passage;
    const number = kind === 'item' || kind === 'paragraph' ? stepNumberOf(raw(passage)) : undefined;
    const previous = passages[index - 1];
    const followsStep =
      lastStep && previous && blockOf.get(previous) === blockOf.get(passages[lastStep.index] as Passage);
    if (number !== undefined) {
      const goesOn = lastStep && (number === lastStep.number + 1 || lastStep.index === index - 1);
      join(goesOn && lastStep ? lastStep.index : index, index);
      lastStep = { index, number };
    } else if (
      kind === 'row' ||
      (followsStep && (kind === 'code' || parent === passages[lastStep?.index ?? 0]))
    )
      join(index - 1, index);
    else if (kind === 'code' || kind === 'table-head') join(index, index);

    for (const [, slash, tag = ''] of kind === 'code' ? [] : raw(passage).matchAll(TAG_LINE)) {
      if (!slash) openTags.set(tag, index);
      else join(openTags.get(tag) ?? index, index);
    }
  }
  return [
    ...groupBy(
      passages.filter((passage) => blockOf.has(passage)),
      (passage) => blockOf.get(passage),
    ).values(),
  ];
}
