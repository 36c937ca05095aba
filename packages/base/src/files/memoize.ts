export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return cached(new Map<Key, Value>(), compute);
}

/** Keeps each result only for as long as its key lives. */
export function memoizeWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return cached(new WeakMap<Key, Value>(), compute);
}

interface Cache<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function cached<Key, Value>(cache: Cache<Key, Value>, compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    let value = cache.get(key);
    if (value === undefined && !cache.has(key)) {
      value = compute(key);
      cache.set(key, value);
    }
    return value as Value;
  };
}
