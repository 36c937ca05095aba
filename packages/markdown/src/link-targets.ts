import type { Nodes } from 'mdast';
import { startOf } from './parse.ts';
import { sourceOf } from './source.ts';

const COULD_HOLD_TARGET = /\][(:]/g;

/** The target of each link, image and link definition, with its offset. Only the blocks that could have one are parsed. */
export function linkTargetsIn(text: string): { target: string; start: number }[] {
  const { offset, segmentsWith } = sourceOf(text);
  const below = (node: Nodes): ReturnType<typeof linkTargetsIn> => {
    if ('url' in node) return [{ target: node.url, start: offset + startOf(node) }];
    return 'children' in node ? node.children.flatMap(below) : [];
  };
  return segmentsWith(COULD_HOLD_TARGET).flatMap(({ tree }) => below(tree()));
}
