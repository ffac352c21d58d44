// Scenes of working on files with the agent.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Locator, Page } from 'playwright-core'
import { writeFiles } from '../../rig/files.ts'
import type { ModelReply } from '../../rig/model.ts'
import { findProgram } from '../../rig/programs.ts'
import { run } from '../../rig/run.ts'
import { call, shell } from '../../rig/world.ts'
import type { Scene, Stage } from './stage.ts'

const PRICES = 'dish,price\nPumpkin soup,6\nFish pie,14\nApple tart,5\n'

const composerOf = (page: Page): Locator => page.locator('[data-composer-card]')

const planOf = ({ say }: Stage): string =>
  say(
    '# Autumn menu\n\nLaunch day: 12 October\nBudget: 4,000\n\n- Add a pumpkin soup\n- Keep the fish pie\n',
    '# 秋季菜单\n\n上新日期：10 月 12 日\n预算：4,000\n\n- 增加南瓜汤\n- 保留鱼肉派\n',
  )

export const trail: Scene = async (stage) => {
  const { say } = stage
  const session = await stage.session(say('Autumn menu', '秋季菜单'), { 'plan.md': planOf(stage) })
  await session.prompt(say('Read the plan', '读一下计划'), { text: say('I have read it.', '读完了。') })
  await session.command('/trail bind')
  const { page, edits, composer } = await stage.open(session)
  await stage.desk.show('code', 'plan.md')
  await stage.desk.press()
  await session.edit({ 'plan.md': planOf(stage).replace('4,000', '5,500') })
  await edits.getByRole('button', { name: say('1 change waiting', '1 ') }).click()
  await composer.fill(say('continue', '继续'))
  await stage.save('trail', page, edits, composerOf(page))
}

export const documents: Scene = async (stage) => {
  async function workbook(rows: string): Promise<Buffer> {
    const { dir } = stage.world
    writeFiles(dir, { 'prices.csv': rows })
    const args = ['--headless', '--convert-to', 'xlsx', 'prices.csv']
    await run(findProgram('soffice'), args, { cwd: dir, env: { ...process.env, HOME: dir } })
    return readFileSync(join(dir, 'prices.xlsx'))
  }
  const changed = await workbook(PRICES.replace('Fish pie,14', 'Leek quiche,9\nFish pie,15'))
  const session = await stage.session('Prices', { 'prices.xlsx': await workbook(PRICES) })
  await session.prompt('Hello')
  await session.command('/trail bind')
  const { page, edits } = await stage.open(session)
  await stage.desk.show('soffice', 'prices.xlsx')
  await stage.desk.press()
  await session.edit({ 'prices.xlsx': changed })
  await edits.getByRole('button', { name: '1 change waiting' }).click()
  await edits.getByText('Leek quiche').waitFor()
  await stage.save('documents', page, edits, composerOf(page))
}

export const review: Scene = async (stage) => {
  const { say } = stage
  const files = { 'plan.md': planOf(stage), 'prices.csv': PRICES }
  const session = await stage.session(say('New prices', '调价'), files)
  await session.prompt(
    say('Move the launch a week, and raise the pie to 16', '上新推迟一周，鱼肉派涨到 16'),
    async () => {
      await stage.world.get(`/review?session=${session.id}&wait=1`)
      return shell("sed -i 's/12/19/' plan.md; sed -i 's/14/16/' prices.csv")
    },
  )
  const { page } = await stage.open(session)
  await page
    .getByRole('button', { name: say('Review', '审阅'), exact: true })
    .first()
    .click()
  await page.getByRole('dialog').locator('mark').last().waitFor()
  await stage.save('review', page, page.getByRole('dialog'))
}

export const lens: Scene = async (stage) => {
  const todos = (done: number): ModelReply =>
    call('todo_write', {
      todos: ['Read the plan', 'Update the prices', 'Write the summary'].map((content, index) => ({
        content,
        status: index < done ? 'completed' : index === done ? 'in_progress' : 'pending',
      })),
    })
  const session = await stage.session('Prices', {
    'plan.md': planOf(stage),
    'prices.csv': PRICES,
    'package.json': JSON.stringify({ scripts: { test: 'sleep 60' } }),
  })
  const { page, panel } = await stage.open(session, { isExpanded: true })
  await session.start(
    'Update the prices for autumn',
    todos(0),
    call('read', { file_path: 'plan.md' }),
    todos(1),
    call('read', { file_path: 'prices.csv' }),
    call('edit', { file_path: 'prices.csv', old_string: '14', new_string: '16' }),
    shell('npm test'),
  )
  await panel.getByText(/test/).first().waitFor()
  await stage.save('lens', page, panel)
}

export const lessons: Scene = async (stage) => {
  const session = await stage.session('Totals', { 'total.mjs': 'console.log(25)\n' })
  await session.command('/remember Prices are in euros, with VAT')
  await session.prompt('Add up the prices', shell('node scripts/total.mjs'), shell('node total.mjs'))
  const { page, panel } = await stage.open(session, { isExpanded: true })
  await panel.getByRole('button', { name: 'Lessons' }).click()
  await panel.getByText('in euros').waitFor()
  await stage.save('lessons', page, panel)
}
