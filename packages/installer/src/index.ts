export { installHooks, readPattern } from './install.ts';
export { removeHooks } from './settings-entries.ts';
export {
  emptyStyle,
  isOwnStyle,
  personaIn,
  settleStyle,
  type Via,
  whyNoStyle,
  withoutPersona,
  withPersona,
} from './style.ts';
