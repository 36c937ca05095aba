export { citesFile } from './citations.ts';
export { withField, withListItem, withoutField, withoutListItems } from './definition-fields.ts';
export { shareHookScript } from './fleet-script.ts';
export { ignoredScopesOf } from './free-fixes.ts';
export { holdsHardRule } from './hard-rule.ts';
export { installHooks, readPattern } from './install.ts';
export { localSettingsOf, warnUnlessIgnored } from './local-settings.ts';
export { assertNothingLost, firstLoss, type Reader } from './losses.ts';
export * from './references/index.ts';
export { bodyOf, type Section, sectionsAbove, sectionsOfFile } from './sections.ts';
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
