export type { Secret } from './scan.ts';
export {
  findSecrets,
  findSecretsInEach,
  maskSecrets,
  maskSecretsIn,
  maskSecretsInEach,
} from './secrets.ts';
