export { maskFor, maskSecrets } from './mask.ts';
export type { Secret } from './scan.ts';
export { findSecrets, findSecretsInEach } from './secrets.ts';
