// What names a subagent outside its own files.
import { isInside, lineAt, listOf, uniqueBy } from '@memfleet/base/files';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import { sourcesOf } from '@memfleet/instructions';
import { contextsOf, declaredHooks, type Fleet, matcherAccepts, showPath } from '@memfleet/model';
import { BUILT_IN_SUBAGENTS } from '@memfleet/model/claude-code';
import { fleetAfter } from './config.ts';
import type { Member } from './member.ts';

/** Replaces the name where it is a word of its own, and no part of a longer name. */
const replacerOf = (name: string, next: string) => (text: string) =>
  text.replace(/[\p{L}\p{N}_:-]+/gu, (word) => (word === name ? next : word));

/** Lets permission rules and hooks that name a subagent follow it. Settings outside the repo also serve other projects. */
export function renameInSettings(draft: Draft, fleet: Fleet, name: string, next: string): void {
  const renamed = replacerOf(name, next);
  // A built-in subagent, or one in the user's home, may have been hidden behind this one. It keeps its rules.
  const staysInUse =
    BUILT_IN_SUBAGENTS.includes(name) ||
    contextsOf(fleetAfter(draft, fleet)).some(({ definitions }) =>
      definitions.some((one) => one.name === name),
    );
  const files = contextsOf(fleet).flatMap(({ settings }) => settings.files);
  for (const file of uniqueBy(files, ({ path }) => path)) {
    const rules = Object.entries(file.data.permissions ?? {}).flatMap(([list, all]) =>
      (Array.isArray(all) ? [...all.entries()] : []).flatMap(([at, rule]) =>
        /^(?:Agent|Task)\(/.test(rule) && renamed(rule) !== rule
          ? { path: ['permissions', list, staysInUse ? -1 : at], value: renamed(rule), holds: true }
          : [],
      ),
    );
    const matchers = declaredHooks(file)
      .filter(
        ({ event, matcher }) =>
          event.startsWith('Subagent') && matcherAccepts(matcher, name) && !matcherAccepts(matcher, next),
      )
      .map(({ jsonPath, matcher }) => ({
        path: [...jsonPath.slice(0, 3), 'matcher'],
        value: staysInUse ? `${matcher}|${renamed(matcher)}` : renamed(matcher),
        holds: matcherAccepts(renamed(matcher), next),
      }));
    const all = [...rules, ...matchers];
    const isOwn = isInside(fleet.root, file.path) && draft.files.stat(file.path);
    const edits = all.filter(({ holds }) => holds && isOwn);
    for (const { path, value } of edits) editJsonFile(draft, file.path, path, value);
    const shown = showPath(fleet, file.path);
    if (edits.length > 0) draft.say(`Write the new name in the permission rules and hooks of ${shown}.`);
    if (edits.length < all.length)
      draft.warn(
        `A permission rule or a hook in ${shown} is for ${name}, and will not hold for ${next}. Add the new name there.`,
      );
  }
}

/** memfleet rewords no instruction, so it only says where the name stands. */
export function warnOfMentions(draft: Draft, fleet: Fleet, { name, definition }: Member): void {
  const marked = replacerOf(name, '\0');
  const places = sourcesOf(fleet, contextsOf(fleet)).flatMap(({ file, text }) => {
    const at = file === definition?.path ? -1 : marked(text).indexOf('\0');
    return at === -1 ? [] : `${showPath(fleet, file)}:${lineAt(text, at)}`;
  });
  if (places.length > 0)
    draft.warn(`These still name ${name}, and are left as they are: ${listOf(places, 8)}.`);
}
