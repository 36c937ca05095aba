export {
  type ImportDecision,
  type PointerOptions,
  type PointersPlan,
  planPointers,
} from '@memfleet/pointers';
