export { maskFor, maskSecrets } from './mask.ts';
export type { Secret } from './secret.ts';
export { findSecrets, findSecretsInEach } from './secrets.ts';
