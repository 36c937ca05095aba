import type { Settings } from '../context/settings.ts';
import type { SettingsFile } from '../context/settings-file.ts';
import { isGeneratedCommand } from '../hook-script/index.ts';
import { type DeclaredHook, declaredHooks, isContextHook } from './declared.ts';

/** A copy in another launch dir reaches the same script by another path. */
const withoutDirs = ({ event, command, args = [] }: DeclaredHook) =>
  [event, ...[command, ...args].flatMap((text) => text.split(/\s+/))]
    .map((word) => word.slice(word.lastIndexOf('/') + 1).replace(/["']/g, ''))
    .join(' ');

/** The user's hooks in a file that add no context, and that these settings have no copy of. */
export function hooksLacking(settings: Settings, file: SettingsFile): DeclaredHook[] {
  const own = new Set(settings.files.flatMap(declaredHooks).map(withoutDirs));
  return declaredHooks(file).filter(
    (hook) => !isContextHook(hook) && !isGeneratedCommand(hook.command) && !own.has(withoutDirs(hook)),
  );
}
