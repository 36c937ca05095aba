export { installHooks } from './install.ts';
export { removeHooks } from './settings-entries.ts';
