export { installHooks, readPattern } from './install.ts';
export { removeHooks } from './settings-entries.ts';
export { emptyStyle, isOwnStyle, settleStyle, type Via, whyNoStyle } from './style.ts';
