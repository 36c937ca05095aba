export const PLUGIN_ID = 'memfleet@memfleet';

/** The version in the plugin's manifest, which is the package's. A test keeps the three equal. */
export const PLUGIN_VERSION = '0.2.0';
