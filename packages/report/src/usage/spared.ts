import { memoize, memoizeWeakly, sumOf } from '@memfleet/base/files';
import type { AgentContext } from '@memfleet/model';
import { sparedSectionsOf } from '@memfleet/slim';

/** A section that a brief leaves out. */
export interface SparedSection {
  id: string;
  path: string;
  chars: number;
  /** The section's lines that contain a letter, trimmed. */
  lines: string[];
}

/** The spared sections by subagent type. Undefined for a type that has no brief. */
export const sparedIn = memoizeWeakly(({ fleet, definitions }: AgentContext) =>
  memoize((type: string): SparedSection[] | undefined => {
    const definition = definitions.find(({ name }) => name === type);
    const spared = definition && sparedSectionsOf(fleet).get(fleet.files.realPath(definition.path));
    return spared?.map(({ id, path, text }) => ({
      id,
      path,
      chars: text.length,
      lines: text.split('\n').flatMap((line) => (/\p{L}/u.test(line) ? line.trim() : [])),
    }));
  }),
);

/** Whether a tool's result has most of the section. Tools number or cut lines, so each line is looked for alone. */
export const containsSection = (result: string, { lines }: SparedSection): boolean =>
  sumOf(lines, (line) => (result.includes(line) ? line.length : -line.length)) > 0;
