import { basename, dirname, extname, relative, sep } from 'node:path';
import { isMarkdown } from '@memfleet/base/markdown';
import type { Fleet, Instruction } from '@memfleet/model';

export type ImportKind = 'persona' | 'memory' | 'convention';

export interface Classification {
  kind: ImportKind;
  reason: string;
}

/** What is known of a file beside its name and text. */
interface Surroundings {
  /** The names of the agents that import the file, in lower case. */
  agentNames?: ReadonlySet<string>;
  /** How the importing file was classified. */
  parent?: Classification;
  /** The files of its folder that are imported too. */
  siblings?: string[];
  /** It is in the launch dir of an agent other than the root. */
  isInAgentsDir?: boolean;
}

const PERSONA_NAME =
  /(?:^|[-_. ])(?:soul|persona|personality)(?:$|[-_. ])|^agent[-_](?:identity|character|voice|role|self|guardrails)$|^(?:agent[-_])?who[-_]?(?:i[-_]?am|you[-_]?are)$|人格|人设|人設|灵魂|靈魂|ペルソナ|душа|персона|личность/i;
/** A product has a voice, an identity and guardrails too, so these names need a second sign. */
const AMBIGUOUS_NAME = /^(?:identity|character|voice|role|self|guardrails)$|身份/i;
const OF_THE_PRODUCT = /\b(?:user|buyer|customer|target|brand|product)[-_ ](?:personality|persona)/gi;
const MEMORY_NAME =
  /(?:^|[-_. ])(?:memory|memories)$|^(?:user|about[-_]?me|journal|diary|learnings|lessons(?:[-_]learned)?)$|记忆|記憶|память/i;
const CONVENTION_NAME =
  /(?:^|[-_. ])(?:conventions?|style|styleguide|standards?|guidelines?|guide|contributing|readme|architecture|testing|workflows?|tools|agents|claude|glossary|api|constitution|security|polic(?:y|ies))(?:$|[-_. ])/i;
/** Some tools keep these in a folder named `memory`. */
const PROJECT_RULES = /^(?:\w+[-_])?(?:constitution|conventions|standards|guidelines|architecture)$/i;
const PERSONA_DIR = /^\.?(?:personas?|souls?|identity|identities|characters?)$/i;
const MEMORY_DIR = /^\.?(?:memory|memories|agent-memory(?:-local)?|journal)$/i;
/** The other files of a "memory bank" describe the project. */
const BANK_NOTES = /(?:^|[/\\])memory[-_]bank[/\\](?:active[-_]?context|progress)\.md$/i;
const PROJECT_DIR = /^(?:docs?|src|lib|specs?)$/i;
export const NAMES_THE_AGENT =
  /^[\s>*_-]*(?:(?:You are|You['’]re|I am|I['’]m) (?:the )?[*_`]*[\p{Lu}@{]|Your name is|My name is|你是|我是|あなたは|私は|Ты —|Тебя зовут|Du bist \p{Lu}|Tu es \p{Lu}|Eres \p{Lu})/mu;
const PERSONA_HEADING =
  /^#{1,3} .{0,40}(?:\bsoul\b|\bpersona\b|\bpersonality\b|\bwho (?:you are|I am|am I)\b)/im;

const namesAPersona = (path: string) =>
  isMarkdown(path) && PERSONA_NAME.test(basename(path, extname(path)).replace(OF_THE_PRODUCT, ''));

/** What an imported file is. When in doubt it is a convention, which is left alone. */
export function classify(
  file: Pick<Instruction, 'path' | 'document'>,
  inRepo: string,
  { agentNames, parent, siblings = [], isInAgentsDir }: Surroundings,
): Classification {
  const name = basename(file.path, extname(file.path));
  const dirs = dirname(inRepo).split(sep);
  const opening = file.document?.visible.slice(0, 1_500) ?? '';
  const verdict = (kind: ImportKind, reason: string) => ({ kind, reason });
  const isProse = isMarkdown(file.path);
  // `docs/memory.md` and `src/identity/notes.md` are far more likely to be about the product.
  const isProjectFile = dirs.some((dir) => PROJECT_DIR.test(dir));

  if (namesAPersona(file.path) && (!isProjectFile || /soul|persona/i.test(name)))
    return verdict('persona', 'its name');
  if (
    isProse &&
    AMBIGUOUS_NAME.test(name) &&
    !isProjectFile &&
    (isInAgentsDir || siblings.some(namesAPersona))
  )
    return verdict('persona', 'its name and its folder');
  if (isProse && MEMORY_NAME.test(name) && !isProjectFile) return verdict('memory', 'its name');
  const isInMemoryDir = dirs.some((dir) => MEMORY_DIR.test(dir)) || BANK_NOTES.test(inRepo);
  if (!isProjectFile && isInMemoryDir && !PROJECT_RULES.test(name)) return verdict('memory', 'its folder');
  if (!isProjectFile && dirs.some((dir) => PERSONA_DIR.test(dir))) return verdict('persona', 'its folder');
  if (CONVENTION_NAME.test(name)) return verdict('convention', 'its name');
  if (isProse && agentNames?.has(name.toLowerCase()) && !isProjectFile)
    return verdict('persona', 'it is named after the agent');
  if (isProse && NAMES_THE_AGENT.test(opening)) return verdict('persona', 'it tells the agent who it is');
  if (isProse && PERSONA_HEADING.test(opening.replace(OF_THE_PRODUCT, '')))
    return verdict('persona', 'its headings');
  if (parent && parent.kind !== 'convention' && !isProjectFile)
    return verdict(parent.kind, `a ${parent.kind} file imports it`);
  return verdict('convention', 'no sign of a persona or memory');
}

/** By its name and folder alone, for a file that nothing imports. */
export const isMemoryFile = ({ root }: Fleet, path: string): boolean =>
  classify({ path }, relative(root, path), {}).kind === 'memory';
