import { expect, test } from 'vitest'
import { messageOf } from '../../../src/core/runtime/errors.ts'
import { readSpan } from '../../../src/core/text/durations.ts'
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

test.each([
  ['90 s', 90],
  ['半小时', 1800],
  ['半个小时', 1800],
  ['两分钟', 120],
  ['十秒', 10],
  ['四十五分钟', 2700],
  ['一个半小时', 5400],
  ['一小时二十分', 4800],
  ['half an hour', 1800],
  ['a minute', 60],
  ['2 weeks', 14 * 86_400],
  ['两周', 14 * 86_400],
  ['1个月', 30 * 86_400],
  ['两三分钟', undefined],
  ['十一二分钟', undefined],
  ['一百秒', undefined],
  ['1,5h', 5400],
  ['1 hour 30 min', 5400],
  ['２分钟', 120],
  ['3', 180],
  ['1,000 ms', 1],
  ['soon', undefined],
  ['-5 s', undefined],
  ['1 30', undefined],
])('%j, typed over a number of minutes, is %j seconds', (typed, seconds) => {
  expect(readSpan(typed, 'second', 'minute')).toBe(seconds)
})

test.each([
  ['400: {"error":{"message":"No \\"eye\\" here","type":"x"}}', '400: No "eye" here'],
  ['{"code":1,"msg":"余额不足"}', '余额不足'],
  ['Expected {name} in "a.json"', 'Expected {name} in "a.json"'],
])('the error %j is told as %j', (raw, plain) => {
  expect(messageOf(raw)).toBe(plain)
})
