/** Puts `key` last in `map`, and forgets the entry that was put longest ago once there are more than `limit`. */
export function keepRecent<Key, Value>(map: Map<Key, Value>, key: Key, value: Value, limit: number): void {
  map.delete(key)
  map.set(key, value)
  const [oldest] = map.keys()
  if (map.size > limit && oldest !== undefined) map.delete(oldest)
}
