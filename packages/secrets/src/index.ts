export { findSecrets, findSecretsInEach, maskSecrets, maskSecretsIn, type Secret } from './secrets.ts';
