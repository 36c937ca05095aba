export {
  findSecrets,
  findSecretsInEach,
  maskSecrets,
  maskSecretsIn,
  maskSecretsInEach,
  type Secret,
} from './secrets.ts';
