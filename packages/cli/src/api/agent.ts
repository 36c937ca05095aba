export {
  type AddOptions,
  planAddAgent,
  planRenameAgent,
  planRetireAgent,
  type RetireOptions,
  type RetirePlan,
} from '@memfleet/migrate';
