import { findSecrets } from '@memfleet/base/secrets';
import type { Case } from './generate.ts';

/** Whether any letter or digit of the secret lies outside what was found, and so would be shown. */
export function isMissed({ text, secret }: Case): boolean {
  const found = findSecrets(text);
  const start = text.indexOf(secret);
  return [...secret.matchAll(/[A-Za-z\d]/g)].some(
    ({ index }) =>
      !found.some(({ offset, value }) => offset <= start + index && start + index < offset + value.length),
  );
}
