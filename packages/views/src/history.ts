import { plural } from '@memfleet/files';
import type { HistoryEntry } from '@memfleet/undo';
import { bold, cyan, type Line, sections, yellow } from './text.ts';

export function historyView(history: HistoryEntry[]): Line[] {
  const next = history.find(({ status }) => status !== 'undone');
  return sections(
    history.map((entry): Line[] => {
      const { id, status, journal, command, time = '', summary = [], files = 0, problem } = entry;
      const state = [
        status === 'interrupted' ? yellow(status) : status,
        entry === next ? cyan(', the next to undo') : '',
      ];
      if (problem) return [[bold(`${id}. `), ...state], `  ${journal}: ${problem}`];
      return [
        [
          bold(`${id}. ${command}`),
          ` of ${new Date(time).toLocaleString()}, ${plural(files, 'file')}: `,
          ...state,
        ],
        ...summary.map((line) => `  • ${line}`),
      ];
    }),
  );
}
