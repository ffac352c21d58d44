import { expect, test } from 'vitest'
import { watched } from '../../support/engine.ts'

const BEFORE = 'title\nbudget 100\nend\n'
const DROPPED = 'title\nbudget 100\nask Dana about her salary 张三的工资\nend\n'

async function afterDrop(before: string | undefined = BEFORE) {
  const trail = await watched(before ? { 'a.txt': before } : {})
  trail.write({ 'a.txt': DROPPED })
  await trail.settle()
  expect(trail.engine.drop('s', trail.at('a.txt'))).toBeGreaterThan(0)
  return trail
}

test.each([
  ['an edit beside it', DROPPED.replace('100', '250'), '+budget 250'],
  ['an edit that also removes it', BEFORE.replace('100', '250'), '+budget 250'],
  ['an edit of it', DROPPED.replace('her salary', 'her new salary').replace('100', '250'), '+budget 250'],
  ['cutting it short', 'title\nbudget 250\n张三的工资\nend\n', '+budget 250'],
  ['moving it', 'ask Dana about her salary 张三的工资\ntitle\nbudget 250\nend\n', '+budget 250'],
  ['writing over it', 'title\nbudget 100\nbook the room\nend\n', '+book the room'],
  ['a line with one of its words', `${DROPPED}ask for the room\n`, '+ask for the room'],
])('dropped text is not in the diff of %s', async (_name, text, shown) => {
  const trail = await afterDrop()
  trail.write({ 'a.txt': text })
  const told = await trail.deliver()
  expect(told).toContain(shown)
  expect(told).not.toMatch(/Dana|salary|张三/)
})

test('undoing a dropped edit is nothing, and making it again does not show it', async () => {
  const trail = await afterDrop()
  trail.write({ 'a.txt': BEFORE })
  expect(await trail.deliver()).toBe('')
  trail.write({ 'a.txt': DROPPED })
  expect(await trail.deliver()).toContain('+[withheld]')
})

test('it stays out after a rename, in a copy, and in the file of whole diffs', async () => {
  const trail = await afterDrop('')
  trail.move('a.txt', 'b.txt')
  await expect.poll(trail.pending).toEqual(['renamed a.txt > b.txt'])
  await trail.deliver()
  trail.write({ 'copy.txt': DROPPED })
  await trail.settle()
  trail.write({ 'b.txt': `${DROPPED}${'a new line that is rather long\n'.repeat(300)}` })
  const told = await trail.deliver()
  await expect.poll(trail.wholeDiff).toMatch(/^(?=[^]*copy.txt[^]*withheld)[^]*b.txt/)
  expect(told + trail.wholeDiff()).not.toContain('Dana')
})

test('once the agent has read the file, nothing in it is kept back', async () => {
  const trail = await afterDrop()
  trail.engine.seen('s', [trail.at('a.txt')], true)
  trail.write({ 'a.txt': BEFORE })
  expect(await trail.deliver()).toContain('-ask Dana')
})
