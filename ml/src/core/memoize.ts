/** Computes once per argument, and keeps the result for as long as the argument lives. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value) {
  const results = new WeakMap<Key, Value>();
  return (key: Key): Value => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      results.set(key, result);
    }
    return result;
  };
}
