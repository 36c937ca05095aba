export { installHooks, readPattern } from './install.ts';
export { localSettingsOf, warnUnlessIgnored } from './local-settings.ts';
export { removeHooks, replaceHooks } from './settings-entries.ts';
export {
  emptyStyle,
  enableOrRemoveStyle,
  isOwnStyle,
  personaIn,
  type Via,
  whyNoStyle,
  withoutPersona,
  withPersona,
} from './style.ts';
