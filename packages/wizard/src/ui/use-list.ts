import { cyan, type Line, spansOf } from '@memfleet/views/text';
import { useRef, useState } from 'react';
import type { Binding } from './keys.tsx';
import { type Row, useLayout } from './layout.tsx';

export interface List<Item> {
  current: Item | undefined;
  index: number;
  moveTo(index: number): void;
  keys: Binding;
  /** Draws only the items in view, so that a list of any length costs the same. */
  rows(height: number, draw: (item: Item, index: number) => Line): Row[];
}

const PAGE = 10;

/** The index that each movement key leads to from `index`. */
export const movesFrom = (index: number, page: number): Record<string, number> => ({
  up: index - 1,
  down: index + 1,
  pgup: index - page,
  pgdn: index + page,
  home: 0,
  end: Number.POSITIVE_INFINITY,
});
export const MOVE_KEYS = Object.keys(movesFrom(0, 0));

/** A cursor over items. It steps over those that `canRest` refuses, such as headings. */
export function useList<Item>(items: readonly Item[], canRest = (_item: Item) => true): List<Item> {
  const { cut } = useLayout();
  const [wanted, setWanted] = useState(0);
  const top = useRef(0);

  const nearest = (target: number, direction: 1 | -1) => {
    const start = clamp(target, 0, items.length - 1);
    for (const step of [direction, -direction])
      for (let at = start; at >= 0 && at < items.length; at += step)
        if (canRest(items[at] as Item)) return at;
    return -1;
  };
  const index = nearest(wanted, 1);

  return {
    current: items[index],
    index,
    moveTo: setWanted,
    keys: {
      keys: MOVE_KEYS,
      hint: ['↑↓', 'move'],
      run({ key }) {
        const target = movesFrom(index, PAGE)[key] as number;
        setWanted(nearest(target, target < index ? -1 : 1));
      },
    },
    rows(height, draw) {
      // One row of margin shows the heading above the cursor, and that the list goes on.
      const margin = height > 2 ? 1 : 0;
      top.current = clamp(
        clamp(top.current, index + 1 + margin - height, index - margin),
        0,
        items.length - height,
      );
      return Array.from({ length: Math.max(0, height) }, (_, offset) => {
        const at = top.current + offset;
        const item = items[at];
        return cut(item === undefined ? '' : [at === index ? cyan('›') : ' ', ...spansOf(draw(item, at))]);
      });
    },
  };
}

/** `least` wins where the bounds cross. */
export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export const checkbox = (isTicked: boolean): string => (isTicked ? '[x] ' : '[ ] ');
