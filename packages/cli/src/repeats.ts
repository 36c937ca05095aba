import { isRecord, MemfleetError } from '@memfleet/base/files';
import { yellow } from '@memfleet/views/text';
import type { Command, Option } from 'commander';
import { printAside } from './terminal/output.ts';

const SETTINGS = new WeakSet<Option>();

/** Marks a flag that a later one may overrule, as in `npm run lint -- --format json`. */
export function setting(option: Option): Option {
  SETTINGS.add(option);
  return option;
}

/**
 * Commander keeps the last value of a repeated flag. Unless the flag gathers its values in a list, a second one
 * that differs is an error, or a warning for a setting.
 */
export function watchRepeats(command: Command, option: Option): void {
  const overrule = (first: unknown, last: unknown) =>
    printAside([[yellow('warning: '), `${option.long} ${last} takes the place of ${option.long} ${first}.`]]);
  let earlier: unknown;
  command.on(`option:${option.name()}`, () => {
    const [first, last] = [earlier, command.getOptionValue(option.attributeName())];
    earlier = last;
    if (first === undefined || first === last || Array.isArray(last)) return;
    if (isRecord(first)) {
      for (const [key, value] of Object.entries(first))
        if (last[key] !== value) overrule(`${key}=${value}`, `${key}=${last[key]}`);
    } else if (SETTINGS.has(option)) overrule(first, last);
    else
      throw new MemfleetError(`${option.long} is given twice, and takes one value`, {
        code: 'usage',
        nextStep: 'Keep one of them, or run the command once for each.',
      });
  });
}
