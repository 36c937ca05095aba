export { CORE_SCHEMA, load } from 'js-yaml';
