import { readExactText } from '@memfleet/base/files';
import { readVisible } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import {
  emptyStyle,
  enableOrRemoveStyle,
  personaIn,
  type Via,
  whyNoStyle,
  withPersona,
} from '@memfleet/instructions';
import { type Fleet, hookSitesOf, ownStyleOf } from '@memfleet/model';
import type { DeliveredFile, Delivery } from './sources.ts';

/**
 * Copies the persona to the agent's output style, if asked to or if it was copied before. Returns the sources that then
 * need no hook. Memory and private files keep the hook, since a style is committed and is not updated when they change.
 */
export function copyToStyle(
  draft: Draft,
  fleet: Fleet,
  { site, agents, sources }: Delivery,
  via: Via | undefined,
): { sources: DeliveredFile[]; chars: number } {
  const [agent] = agents;
  if (!agent || hookSitesOf(fleet, agent).own.dir !== site.dir) return { sources: [], chars: 0 };
  const { name, path } = ownStyleOf(fleet, agent);
  const style = readExactText(draft.files, path);
  const hadCopy = personaIn(style ?? '') !== undefined;
  const wanted = (via ? via === 'style' : hadCopy)
    ? sources.filter(({ isMemory, privateBecause }) => !isMemory && !privateBecause)
    : [];
  // An existing copy is kept even if this user's settings override the style, since teammates still use it.
  const obstacle = wanted.length > 0 && !hadCopy && whyNoStyle(fleet, agent);
  if (obstacle)
    draft.warn(`The persona of ${agent.name} goes through a hook and not a style, since ${obstacle}.`);

  const copied = obstacle ? [] : wanted;
  const persona = copied
    .map((source) => `From ${source.name}:\n\n${readVisible(readExactText(draft.files, source.path) ?? '')}`)
    .join('\n\n');
  if (hadCopy || persona) {
    draft.write(path, withPersona(style ?? emptyStyle(name), persona || undefined));
    enableOrRemoveStyle(draft, fleet, agent);
  }
  return { sources: copied, chars: persona.length };
}
