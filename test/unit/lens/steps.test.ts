import { expect, test } from 'vitest'
import { kindOf } from '../../../src/features/lens/request.ts'
import { edited, ended, failed, prompt, ran, read, said, todos, used } from '../../support/events.ts'
import { viewAfter } from './turns.ts'

const stepsAfter = (...events) => viewAfter(...events).steps.map(({ title, status }) => `${title}: ${status}`)

test.each([
  ['drawing', 'Draw a sunflower as an SVG', '帮我画一朵向日葵'],
  ['coding', 'The login button crashes, please fix it', '登录页面报错了，帮我修复'],
  ['document', 'Draft a cover letter for this job', '帮我写一份本周的周报'],
  ['document', 'Write a short report on sales', '写一篇关于销量的短文'],
  ['data', 'Plot a bar chart of the sales in orders.csv', '统计一下每月销量，画个柱状图'],
  ['research', 'Find out the pros and cons of heat pumps', '调研一下主流的向量数据库'],
  ['setup', 'Install Postgres and configure it', '在这台机器上部署 nginx'],
  ['general', 'What time is it in Lima?', '你好呀'],
])('a %s request is known in both languages', (kind, en, zh) => {
  expect([kindOf(en), kindOf(zh)]).toEqual([kind, kind])
})

test('coding steps split front and back end, merge writes in an area and add the checks to come', () => {
  const work = [
    prompt('Fix the login'),
    read('server/auth.ts'),
    ...['server/auth.ts', 'server/db.ts', 'web/Login.tsx'].map(edited),
  ]
  expect(stepsAfter(...work)).toEqual([
    'Read the code: done',
    'Change the back end: done',
    'Change the front end: active',
    'Add tests: pending',
    'Run the tests: pending',
    'Check the build: pending',
  ])
  expect(viewAfter(...work).steps[1].actions).toEqual(['Edited auth.ts', 'Edited db.ts'])
  expect(viewAfter(...work).files).toEqual(
    ['web/Login.tsx', 'server/db.ts', 'server/auth.ts'].map((path) => ({ path, change: 'edited' })),
  )
  expect(stepsAfter(...work, ran('npm test'), ended()).slice(3)).toEqual([
    'Run the tests: done',
    'Check the build: skipped',
  ])
})

test('setup steps follow the calls', () => {
  expect(
    stepsAfter(prompt('Install ruff'), ran('which python'), ran('pip install ruff'), ran('ruff --version')),
  ).toEqual(['Check the environment: done', 'Install dependencies: done', 'Verify that it works: active'])
})

test('an outline advances with the calls and with the reasoning', () => {
  const begun = [prompt('画一朵花'), used('write', { file_path: 'a.svg' })]
  expect(viewAfter(...begun).step).toBe('Draw the frame and outline')
  expect(viewAfter(...begun, said('', '轮廓好了。接下来铺底色。')).step).toBe('Lay down base colours')
})

test('a numbered plan gives the steps once a call follows it, and the to-do list wins over it', () => {
  const plan = [prompt('Fix it'), said('My plan:\n1. Read a.ts\n2. Change b.ts\n3. Run the tests')]
  expect(viewAfter(...plan, ended()).steps.map(({ title }) => title)).not.toContain('Read a.ts')
  expect(viewAfter(...plan, read('a.ts'))).toMatchObject({
    step: 'Read a.ts',
    next: 'Change b.ts',
    estimated: true,
  })
  expect(viewAfter(...plan, read('a.ts'), edited('b.ts')).step).toBe('Change b.ts')
  expect(viewAfter(...plan, read('a.ts'), said('现在做第三步')).step).toBe('Run the tests')
  expect(stepsAfter(...plan, read('a.ts'), todos('active', 'pending'))).toEqual([
    'item 1: active',
    'item 2: pending',
  ])
})

test('"continue" carries on with the last request', () => {
  expect(viewAfter(prompt('Draw a cat'), ended(), { type: 'turn-started' }, prompt('继续'))).toMatchObject({
    kind: 'drawing',
    request: 'Draw a cat',
    percent: 0,
  })
})

test('after a turn, only an item of the to-do list is still to come', () => {
  expect(viewAfter(prompt('Draw a cat'), ended('stopped')).next).toBe('')
  expect(viewAfter(todos('done', 'active'), ended('stopped')).next).toBe('item 2')
})

test('a step that was never reached is not ticked', () => {
  const plan = said('My plan:\n1. Read a.ts\n2. Fix the bug\n3. Deploy')
  expect(stepsAfter(prompt('Fix it'), plan, read('a.ts'), ended())).toEqual([
    'Read a.ts: done',
    'Fix the bug: skipped',
    'Deploy: skipped',
  ])
  expect(stepsAfter(prompt('What does CSV stand for?'), ended())).toEqual([])
})

test('an edit of existing code corrects a misread request, and one of its own script does not', () => {
  expect(viewAfter(prompt('Add CSV export to the orders page'), edited('web/Orders.tsx'))).toMatchObject({
    kind: 'coding',
    step: 'Change the front end',
  })
  const analysis = [prompt('Plot orders.csv'), used('write', { file_path: 'plot.py' }), edited('plot.py')]
  expect(viewAfter(...analysis).kind).toBe('data')
})

test('an instruction in the middle of the work adds to the task', () => {
  expect(
    viewAfter(prompt('Fix the login'), edited('a.ts'), prompt('and mention it in the README')),
  ).toMatchObject({
    kind: 'coding',
    request: 'Fix the login + and mention it in the README',
    step: 'Change the code',
  })
})

test('a script that a command writes and runs is a step of changing, and one of running', () => {
  const view = viewAfter(prompt('Fix it'), ran('cat > b.py <<EOF\nprint(1)\nEOF\npython3 b.py'))
  expect(view.steps.map(({ title }) => title)).toEqual(expect.arrayContaining(['Change the code', 'Run it']))
})

test('an outline has a step ticked only if a call did it, and marks the rest as guesses', () => {
  const asked = prompt('How many rows has prices.csv?')
  const counted = [
    asked,
    read('prices.csv'),
    ran('python3 -c "print(len(open(0).readlines()))" < prices.csv'),
  ]
  expect(stepsAfter(...counted, ended())).toEqual(['Inspect the data: done'])
  expect(viewAfter(...counted)).toMatchObject({ step: '', isNextGuess: true })
  expect(viewAfter(...counted).doing).not.toContain('Clean')
  expect(viewAfter(...counted).steps.filter(({ isGuess }) => !isGuess)).toMatchObject([
    { title: 'Inspect the data' },
  ])
  expect(stepsAfter(asked, read('prices.csv'), ran('python3 clean.py'), ended())).toContain(
    'Clean the data: done',
  )
  expect(stepsAfter(asked, read('prices.csv'), failed('python3 clean.py'), ended())).toContain(
    'Clean the data: failed',
  )
})

test('a drawing whose only write fails has nothing ticked', () => {
  const events = [
    prompt('Draw a cat'),
    used('write', { file_path: 'cat.svg' }, 'denied', 'FS_PERMISSION_DENIED'),
    ended(),
  ]
  expect(stepsAfter(...events)).toEqual(['Draw the frame and outline: failed'])
  expect(viewAfter(...events).result).toMatchObject({ tone: 'bad', line: 'Writing cat.svg: failed' })
})

test("a plan's step that the model only talks its way past is not ticked", () => {
  const plan = said('My plan:\n1. Read a.ts\n2. Change b.ts\n3. Run the tests')
  expect(stepsAfter(prompt('Fix it'), plan, read('a.ts'), said('Step 3'), ran('npm test'), ended())).toEqual([
    'Read a.ts: done',
    'Change b.ts: skipped',
    'Run the tests: done',
  ])
})

test('with nothing known to come, nothing is next', () => {
  expect(viewAfter(prompt('Hello'), read('a.txt')).next).toBe('')
})

test.each([
  ['ok 请删除登录页面并修复报错', false],
  ['yes, 把按钮改成红色', false],
  ['继续删除它', false],
  ['你好', false],
  ['你继续', true],
  ['好的，删库', false],
  ['ok go to bed', false],
  ['continue with the login page', false],
  ['OK, continue!', true],
  ['continue with the next item', true],
  ['ok, finish the rest', true],
  ['still failing, try again', true],
  ['把剩下的做完', true],
  ['继续修', true],
  ['好的，请继续吧。', true],
  ['ok 继续', true],
])('%j carries the last request on: %s', (text, isCarried) => {
  expect(viewAfter(prompt('Draw a cat'), ended(), { type: 'turn-started' }, prompt(text)).request).toBe(
    isCarried ? 'Draw a cat' : text,
  )
})

test('a first message is the request, even if it only says to carry on', () => {
  expect(viewAfter(prompt('继续')).request).toBe('继续')
})
