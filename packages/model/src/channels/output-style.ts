import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import { isMain } from '../blocks/thread.ts';
import { OUTPUT_STYLE_CAP_BYTES } from '../claude-code/index.ts';

export const outputStyle: ChannelDescriptor = {
  label: 'output style',
  holds: 'prompt',
  arrivesAs: 'text',
  paid: 'session',
  cached: true,
  inherited: false,
  ofAgent({ outputStyle: style }) {
    if (!style) return [];
    const { path, text, isTooLarge, forcedBy } = style;
    const note = isTooLarge ? 'it is over 1 MiB' : undefined;
    return [{ channel: 'output-style', path, plugin: forcedBy, text, loaded: isTooLarge ? '' : text, note }];
  },
  reaches: isMain,
  capOf: ({ path }, { fleet }) => ({
    limit: OUTPUT_STYLE_CAP_BYTES,
    unit: 'bytes',
    used: fleet.files.stat(path)?.size ?? null,
  }),
};
