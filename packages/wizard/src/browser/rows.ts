import { excerpt, groupBy, plural, readText } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import type { MemoryInfo, MemoryList, StoreInfo } from '@memfleet/memory';
import { type Fleet, showPath } from '@memfleet/model';
import { ageOf, fullnessOf, kindOf, stateOf, typeOf } from '@memfleet/views/stores';
import { bold, cyan, dim, type Line, type StyledText, textOf } from '@memfleet/views/text';
import { fit } from '../ui/layout.tsx';

/** A store's heading, or one memory. */
export type BrowserItem = StoreInfo | MemoryInfo;

export const isMemory = (item: BrowserItem | undefined): item is MemoryInfo =>
  item !== undefined && 'id' in item;

export const keyOf = ({ store, id }: MemoryInfo): string => `${store}\0${id}`;

export function itemsOf({ stores, memories }: MemoryList): BrowserItem[] {
  const byStore = groupBy(
    memories.filter(({ state }) => state !== 'unsorted'),
    ({ store }) => store,
  );
  return stores.flatMap((store) => [store, ...(byStore.get(store.name) ?? [])]);
}

const column = (span: StyledText, width: number): StyledText =>
  typeof span === 'string' ? fit(span, width) : { ...span, text: fit(textOf(span), width) };

export function rowOf(item: BrowserItem, isMarked: boolean, showsStore: boolean): Line {
  if (!isMemory(item))
    return [
      bold(item.name),
      dim(`  ${kindOf(item)}, ${plural(item.lines, 'line')}, `),
      fullnessOf(item),
      dim(' of the cap'),
    ];
  return [
    isMarked ? cyan('* ') : '  ',
    showsStore ? bold(`${fit(item.store, 12)} `) : '',
    column(stateOf(item), 9),
    column(typeOf(item), 10),
    dim(fit(ageOf(item, Date.now()), 5)),
    excerpt(item.title, 200),
  ];
}

/** A memory with no file of its own is shown in the index that has it. */
export function textOfMemory(fleet: Fleet, { path, title }: MemoryInfo): Line[] {
  const text = readText(fleet.files, path) ?? '';
  return [bold(title), dim(showPath(fleet, path)), '', ...text.slice(bodyStart(text)).split(/\r?\n/)];
}
