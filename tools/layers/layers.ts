/** From the bottom up. A package may use only those of lower layers, so packages cannot form a circle. */
const LAYERS = [
  ['base', 'sandbox'],
  ['model'],
  ['history'],
  ['instructions'],
  ['slim', 'pointers', 'split'],
  ['distill', 'memory'],
  ['sync', 'report', 'migrate'],
  ['lint'],
  ['views'],
  ['wizard'],
  ['cli'],
];

const layerOf = (name: string) => LAYERS.findIndex((layer) => layer.includes(name));

export function breachesOf(name: string, uses: string[]): string[] {
  if (layerOf(name) === -1) return [`${name} is in no layer.`];
  const allowed = LAYERS.slice(0, layerOf(name)).flat();
  return uses.filter((used) => !allowed.includes(used)).map((used) => `${name} may not use ${used}.`);
}
