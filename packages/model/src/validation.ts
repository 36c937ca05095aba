import { en } from 'zod/locales';
import * as z from 'zod/mini';

z.config(en());

export function describeIssue({ path, message }: { path: PropertyKey[]; message: string }): string {
  const cause = message.replace(/^Invalid input: /, '');
  return path.length > 0 ? `"${path.join('.')}": ${cause}` : cause;
}
