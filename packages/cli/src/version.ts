import manifest from '../../../package.json' with { type: 'json' };

export const VERSION = manifest.version;
export const DESCRIPTION = manifest.description;

export const THIS_PACKAGE = `${manifest.name}@${VERSION}`;
/** Where a project keeps the file that `npm pack` makes. */
export const VENDORED_PACKAGE = `vendor/${manifest.name}-${VERSION}.tgz`;
