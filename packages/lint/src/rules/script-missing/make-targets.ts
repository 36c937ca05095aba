import { dirname, resolve } from 'node:path';
import { readText } from '@memfleet/base/files';
import { type Tool, withoutFlags } from './tool.ts';

const VALUED = {
  '-C': 'dir',
  '--directory': 'dir',
  '-f': 'file',
  '--file': 'file',
  '--makefile': 'file',
} as const;
const PLAIN = /^-(?:[Bksn]+|j\S*|-(?:silent|dry-run|keep-going|always-make|no-print-directory))$/;
const VARIABLE = /\$[({]([\w.-]+)[)}]/g;
/** With these, any name may be a target. */
const OPEN_ENDED = /^\.DEFAULT\s*:|\$[({]eval\b|^[^\t#:=\n]*\$\((?:call|foreach)\b/m;

const namesIn = (lines: string) =>
  [...lines.matchAll(/^ *([^\s#:=][^#:=\n]*?)&?::?(?![:=])/gm)].flatMap(([, targets = '']) =>
    targets.trim().split(/\s+/),
  );

export const makeTargets: Tool = {
  noun: 'target',
  manifest: /^(?:GNUmakefile|[Mm]akefile)$/,
  callIn(_, args) {
    const parsed = withoutFlags(args, VALUED, PLAIN);
    const name = parsed?.words.find((word) => !/^\d+$/.test(word));
    // make's own rules build a file from its source.
    return name && !/[./]/.test(name) ? { ...parsed, name } : undefined;
  },
  offerOf({ files }, file) {
    const paths = new Set([file]);
    let text = '';
    const expanded = (words: string) =>
      words.replace(VARIABLE, (whole, name: string) => {
        const values = [...text.matchAll(new RegExp(`^(?:export +)?${name} *([:+?!]*)= *(.*)`, 'gm'))];
        const [, operator, value] = values[0] ?? [];
        return values.length === 1 && operator !== '!' ? (value as string).trim() : whole;
      });
    for (const path of paths) {
      const own = readText(files, path)?.replace(/\\\r?\n/g, ' ');
      if (!own) return undefined;
      text += `${own}\n`;
      for (const [, included = ''] of own.matchAll(/^ *[-s]?include +([^#\r\n]+)/gm))
        for (const name of expanded(included).trim().split(/\s+/))
          if (!/(?:^|\/)\.env\b/.test(name)) paths.add(resolve(dirname(file), name));
    }
    const targets = namesIn(text).flatMap((target) => expanded(target).split(/\s+/));
    if (OPEN_ENDED.test(text) || targets.some((target) => target.includes('$'))) return undefined;
    const fits = (name: string, [start = '', end]: string[]) =>
      end === undefined ? name === start : name.startsWith(start) && name.endsWith(end);
    return {
      names: targets.filter((target) => !/^\.|[%/]/.test(target)),
      files: [...paths],
      has: (name) =>
        targets.some((target) => fits(name, target.split('%'))) ||
        files
          .list(dirname(file))
          .some((entry) => entry.kind !== 'dir' && entry.name.replace(/\.(?:c|cc|cpp|sh)$/, '') === name),
    };
  },
  namesIn,
};
