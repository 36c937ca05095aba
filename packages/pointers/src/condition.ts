import type { Instruction } from '@memfleet/model';
import { piecesOf } from '@memfleet/model/hook-script';
import { leadsAmong } from '@memfleet/model/store';

const CONDITION =
  /\b(?:if|when|whenever|unless|only (?:for|in|on|during|while))\b|如果|仅在|場合|если|когда/i;

/** These sound like conditions, and hold in every session. */
const ALWAYS = [
  /\bwhen(?:ever)? (?:you|(?:a|the|each) (?:new )?session) (?:start|begin|wake)s?(?= up\b|\W*$|[,:.])/gim,
  /\bwhen(?:ever)? (?:you )?(?:start|begin)\w* (?:a|the|each|any) (?:new )?(?:session|conversation)/gi,
  /\bwhen working (?:with code )?(?:in|on) this (?:repo|project|workspace|codebase)/gi,
  /\bif (?:it exists|(?:it is )?(?:present|available)|you have(?:n['’]t| not) already)(?=\W*$|[,.)])/gim,
  /\beven (?:if|when)\b/gi,
];

const setsCondition = (text: string) =>
  CONDITION.test(ALWAYS.reduce((rest, words) => rest.replace(words, ''), text));

/** Whether the words of an import's paragraph or item, of its lead-ins or of its headings set a condition. */
export function isConditional({ importedBy }: Instruction): boolean {
  if (!importedBy) return false;
  const { at, file } = importedBy;
  const text = file.document?.text ?? '';
  const pieces = piecesOf('', text.slice(0, `${text}\n`.indexOf('\n', at.end)));
  const leads = leadsAmong(pieces, { withStatements: true }).at(-1)?.leads ?? [];
  const own = pieces.pop();
  const above = pieces.findLast((piece) => !/^(?:[-*+] |\d+[.)] |@)/.test(piece.text));
  const intro = above && /[:：]\W*$/.test(above.text) ? above : undefined;
  const words = [own, intro, ...(own?.context ?? [])].map((piece) => piece?.text ?? '');
  return [...words, ...leads].some(setsCondition);
}
