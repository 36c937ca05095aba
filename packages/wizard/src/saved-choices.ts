import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { diskView, parseStored, readText, toJsonText } from '@memfleet/base/files';
import { historyDir } from '@memfleet/history';
import { attempt, makeDir, writeDurably } from '@memfleet/history/plan';
import * as z from 'zod/mini';
import { type Choices, choicesSchema } from './choices.ts';

const FORMAT = {
  name: 'file of wizard choices',
  version: 4,
  whenDamaged: 'Delete it to start afresh.',
  schema: z.object({ version: z.literal([1, 2, 3, 4]), choices: choicesSchema }),
};

/** Beside the fleet's journals, since the choices name private memories. */
export const savedChoicesFile = (stateDir: string, root: string): string =>
  join(historyDir(stateDir, root), 'choices.json');

export function readSavedChoices(file: string): Choices | undefined {
  const text = readText(diskView(), file);
  return text === undefined ? undefined : parseStored(FORMAT, file, text).choices;
}

export const saveChoices = (file: string, choices: Choices): void =>
  writeStateFile(file, toJsonText({ version: FORMAT.version, choices }));

export const forgetChoices = (file: string): void => attempt(file, () => rmSync(file, { force: true }));

export function writeStateFile(file: string, text: string): void {
  attempt(file, () => {
    makeDir(dirname(file), 0o700);
    writeDurably(file, { bytes: Buffer.from(text), mode: 0o600 });
  });
}
