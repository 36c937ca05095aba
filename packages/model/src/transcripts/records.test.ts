import { diskView } from '@memfleet/base/files';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { scanRecords } from './records.ts';

it.each([1, 7, 64, 4096])(
  'finds the same records in chunks of %i bytes, and counts torn lines',
  (chunkBytes) => {
    const lines = [
      '{"want":"é😀"}',
      '{"other":1}',
      '',
      '{"want":"torn',
      'not json',
      '{"want":2}\r',
      '{"want":3}',
    ];
    const sandbox = createSandbox({ 't.jsonl': lines.join('\n') });
    const tally = { bytes: 0, skippedLines: 0 };
    const records = [
      ...scanRecords(diskView(), sandbox.path('t.jsonl'), { containing: ['"want"'], chunkBytes, tally }),
    ];
    expect(records).toEqual([{ want: 'é😀' }, { want: 2 }, { want: 3 }]);
    expect(tally).toEqual({ bytes: Buffer.byteLength(lines.join('\n')), skippedLines: 2 });
  },
);
