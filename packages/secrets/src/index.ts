export { findSecrets, maskSecrets, type Secret } from './secrets.ts';
