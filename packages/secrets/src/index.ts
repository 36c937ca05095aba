export { maskFor, maskSecrets } from './mask.ts';
export type { Secret } from './scan.ts';
export { findSecretsInEach } from './secrets.ts';
