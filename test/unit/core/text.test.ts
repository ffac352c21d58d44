import { expect, test } from 'vitest'
import { clip, estimateTokens } from '../../../src/core/text/format.ts'

test.each([
  ['short', 5, 'short'],
  ['longer', 5, 'long…'],
  ['价格是五元', 4, '价格是…'],
  ['ab🐋cd', 4, 'ab…'],
  ['a👨‍👩‍👧b', 8, 'a…'],
  ['🇨🇳🇬🇧x', 7, '🇨🇳…'],
  ['cafe\u0301s!', 5, 'caf…'],
  ['abc', 1, '…'],
  ['abc', 0, ''],
])('clip(%s, %i) is %s', (text, limit, expected) => {
  expect(clip(text, limit)).toBe(expected)
})

test('a Chinese character counts twice an ASCII one', () => {
  expect([estimateTokens('a'.repeat(100)), estimateTokens('字'.repeat(100))]).toEqual([30, 60])
})
