import type { Root } from 'mdast';
import { assertParsable } from './limits.ts';
import { runRemark } from './remark.ts';

export function parseWhole(body: string, { tables = false } = {}): Root {
  assertParsable(body);
  return runRemark(body, tables);
}
