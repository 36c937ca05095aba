export { maskFor, maskSecrets } from './mask.ts';
export { findSecrets, findSecretsInEach } from './secrets.ts';
