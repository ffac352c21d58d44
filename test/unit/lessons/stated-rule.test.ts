import { expect, test } from 'vitest'
import { statedRuleIn } from '../../../src/features/lessons/stated-rule.ts'

test.each([
  ['always use pnpm'],
  ['Never commit to main.'],
  ['From now on, answer in Chinese'],
  ['Use tabs from now on.'],
  ['In this repo, always run tests/all.sh first.'],
  ['Remember that the API listens on 8081.'],
  ['以后都用 pnpm'],
  ['每次提交前都要跑测试'],
  ['不要用 npm，用 pnpm'],
  ['Use pnpm, not npm.'],
  ['In this repo we use tabs'],
  ['Remember to run lint before committing'],
  ['以后都用 pnpm，先帮我修一下这个 bug', '以后都用 pnpm'],
  ['今后不要修改 vendor 目录。'],
  ['提交信息一律用英文'],
  ['记住：测试要用 make check'],
  ['Fix the login. Also, always use pnpm! Thanks.', 'always use pnpm!'],
  ['Fix the login and never touch vendor/', 'never touch vendor/'],
  ['修复登录页面，以后都用 pnpm。谢谢', '以后都用 pnpm。'],
])('%j states a rule', (message, rule = message) => expect(statedRuleIn(message)).toBe(rule))

test.each([
  'It always fails on Windows',
  'Always crashes when I click Save',
  'Never mind, go on',
  'never worked for me',
  'Should I always use pnpm?',
  'Look at this:\n```\nalways use strict\n```',
  '> Never share this key\nWhat does that mean',
  '安装以后都报错',
  '这个以后再说',
  '每次启动都报错',
  'For this task only, always use npm',
  'Always use yarn. No wait, pnpm.',
  '以后都用 pnpm 吗',
  '为什么总是用 npm',
])('%j states none', (message) => expect(statedRuleIn(message)).toBeUndefined())
