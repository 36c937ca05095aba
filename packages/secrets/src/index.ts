export type { Secret } from './scan.ts';
export {
  findSecretsInEach,
  maskSecrets,
  maskSecretsIn,
  maskSecretsInEach,
} from './secrets.ts';
