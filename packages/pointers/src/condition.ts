import type { Instruction } from '@memfleet/model';
import { piecesOf } from '@memfleet/model/hook-script';

const CONDITION =
  /\b(?:if|when|whenever|unless|only (?:for|in|on|during|while))\b|如果|仅在|場合|если|когда/i;
/** "When a session starts" is always. */
const AT_START = /\bwhen(?:ever)? (?:you|(?:a|the|each) (?:new )?session) (?:start|begin|wake)/gi;

/** Whether the words of an import's paragraph or item, of its lead-in or of its heading set a condition. */
export function isConditional({ importedBy }: Instruction): boolean {
  if (!importedBy) return false;
  const { at, file } = importedBy;
  const text = file.document?.text ?? '';
  const pieces = piecesOf('', text.slice(0, `${text}\n`.indexOf('\n', at.end)));
  const own = pieces.pop();
  const above = pieces.findLast((piece) => !/^(?:[-*+] |\d+[.)] |@)/.test(piece.text));
  const lead = above && /[:：]\W*$/.test(above.text) ? above : undefined;
  return [own, lead, own?.context.at(-1)].some((piece) =>
    CONDITION.test(piece?.text.replace(AT_START, '') ?? ''),
  );
}
