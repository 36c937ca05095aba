export { parse, stringify, TomlError } from 'smol-toml';
