import manifest from '../../../package.json' with { type: 'json' };

export const VERSION = manifest.version;
export const DESCRIPTION = manifest.description;

export const THIS_PACKAGE = `${manifest.name}@${VERSION}`;
