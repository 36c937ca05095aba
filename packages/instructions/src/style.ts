import { lineEndingOf, readExactText, withLineEnding } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import {
  type Agent,
  contextOf,
  type Fleet,
  ownSettingsFile,
  ownStyleOf,
  showPath,
  withFiles,
} from '@memfleet/model';

/** How text reaches the main thread and no subagent. */
export type Via = 'hook' | 'style';

/** Without `keep-coding-instructions`, some models lose the client's own guidance on coding. */
export const emptyStyle = (name: string): string =>
  `---\nname: ${name}\ndescription: Instructions for the main agent only, set up by memfleet\nkeep-coding-instructions: true\n---\n`;

export const isOwnStyle = (text: string): boolean => text.slice(0, bodyStart(text)).includes('memfleet');

const [PERSONA_START, PERSONA_END] = [
  '<!-- memfleet:persona: a copy, which `memfleet distill` replaces -->',
  '<!-- /memfleet:persona -->',
];
const PERSONA = /\r?\n<!-- memfleet:persona: .*-->\r?\n([\s\S]*)\r?\n<!-- \/memfleet:persona -->\r?\n/;

/** The persona that `distill` has copied into a style. The style may have other text after it. */
export const personaIn = (style: string): string | undefined => PERSONA.exec(style)?.[1]?.trimEnd();
export const withoutPersona = (style: string): string => style.replace(PERSONA, '');

export function withPersona(style: string, persona: string | undefined): string {
  const rest = withoutPersona(style);
  if (persona === undefined) return rest;
  const at = rest.indexOf('\n', rest.slice(0, bodyStart(rest)).trimEnd().length) + 1;
  const copy = withLineEnding(`\n${PERSONA_START}\n${persona}\n${PERSONA_END}\n`, lineEndingOf(rest));
  return rest.slice(0, at) + copy + rest.slice(at);
}

/** Why this agent cannot use memfleet's output style. A session has only one style, so it would displace any other. */
export function whyNoStyle(fleet: Fleet, agent: Agent): string | undefined {
  const { name, path } = ownStyleOf(fleet, agent);
  const setting = contextOf(fleet, agent).settings.value('outputStyle');
  if (setting && setting.value !== name && setting.value.toLowerCase() !== 'default')
    return `${showPath(fleet, setting.file.path)} sets the style "${setting.value}"`;
  const own = ownSettingsFile(fleet, agent).path;
  if (setting && setting.value !== name && setting.file.path !== own && setting.file.scope !== 'user')
    return `outputStyle in ${showPath(fleet, setting.file.path)} would overrule it`;
  const text = readExactText(fleet.files, path);
  if (text !== undefined && !isOwnStyle(text)) return `${showPath(fleet, path)} is a style of your own`;
  const sharesLaunchDir = fleet.agents.some((other) => other !== agent && other.dir === agent.dir);
  return sharesLaunchDir ? 'other agents start in the same directory' : undefined;
}

/** Enables memfleet's output style for the agent if it has text, and removes it if it is empty. */
export function enableOrRemoveStyle(draft: Draft, fleet: Fleet, agent: Agent): void {
  const { name, path } = ownStyleOf(fleet, agent);
  const text = readExactText(draft.files, path);
  if (text !== undefined && !isOwnStyle(text)) return;
  const hasText = Boolean(text?.slice(bodyStart(text)).trim());
  if (text !== undefined && !hasText) draft.remove(path);

  const now = withFiles(fleet, draft.files);
  const file = ownSettingsFile(fleet, agent).path;
  const own = contextOf(now, agent).settings.files.find((one) => one.path === file);
  const isOn = own?.data.outputStyle === name;
  if (hasText && !isOn && !whyNoStyle(now, agent)) editJsonFile(draft, file, ['outputStyle'], name);
  if (!hasText && isOn) editJsonFile(draft, file, ['outputStyle'], undefined);
}
