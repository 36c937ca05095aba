export { renewAfterWrite } from './briefs.ts';
export { copyPlugin, isCopyCurrent, pluginCopyOf } from './copy.ts';
export { disablePlugin, planPlugin } from './enable.ts';
export * as fleetChecks from './fleet-checks.ts';
export { guard } from './guard.ts';
export { type FileKind, pluginHooks, RENEW } from './watched.ts';
