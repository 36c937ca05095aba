export { installHooks, readPattern } from './install.ts';
export { removeHooks } from './settings-entries.ts';
