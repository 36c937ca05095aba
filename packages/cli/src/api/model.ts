export { diskView, type ErrorCode, type FileView, MemfleetError } from '@memfleet/base/files';
export {
  type Agent,
  type Config,
  type Environment,
  environmentOf,
  type Fleet,
  type LoadOptions,
  loadFleet,
  withFiles,
} from '@memfleet/model';
