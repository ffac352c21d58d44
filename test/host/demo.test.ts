import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openTab } from '../support/browser.ts'
import { freshCheckout } from '../support/checkout.ts'
import { tempDir } from '../support/files.ts'
import { needProgram } from '../support/programs.ts'

/** The environment before npx and pnpm added their Node and their settings to it. */
function terminalEnv() {
  const variables = Object.entries(process.env).filter(([name]) => !/^p?npm_(?!config_registry)/.test(name))
  const path = process.env.PATH?.split(delimiter).filter((dir) => !dir.endsWith('.bin'))
  return { ...Object.fromEntries(variables), PATH: path?.join(delimiter) }
}

// It stops the demo as a terminal does, with a signal to its process group.
test.skipIf(process.platform === 'win32')(
  'npm start in a fresh clone opens a demo that quotes my edit',
  { timeout: 600_000 },
  async (context) => {
    needProgram(context, 'chromium')
    const checkout = await freshCheckout(context)
    const usersHome = join(tempDir(), 'own-home')
    const env = { ...terminalEnv(), DEEPSEEK_API_KEY: '', PORT: '0', DSH_HOME: usersHome }
    const demo = spawn('npm', ['start'], {
      cwd: checkout,
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    })
    const closed = once(demo, 'close')
    onTestFinished(async () => {
      if (demo.exitCode === null && demo.pid) process.kill(-demo.pid, 'SIGINT')
      await closed
    })
    let output = ''
    for (const stream of [demo.stdout, demo.stderr]) stream.on('data', (text) => (output += text))
    await vi.waitUntil(() => output.includes('Ctrl+C') || demo.exitCode !== null, { timeout: 500_000 })
    expect(output).toContain('scripted demo, not a real model')

    const url = /Tandem: (http\S+)/.exec(output)?.[1] ?? ''
    const tab = await openTab(context, url)
    await tab.page.getByText('Scripted demo (no real model)').waitFor()
    const bound = tab.page.waitForResponse(/commands\/execute/)
    await tab.send('/trail bind')
    await bound
    await tab.edits.getByText('Watching your edits').waitFor()
    const plan = join(checkout, '.demo/workspace/plan.md')
    writeFileSync(plan, readFileSync(plan, 'utf8').replace('4,000', '5,500'))
    await tab.edits.getByText('1 change waiting').waitFor()
    await tab.send('continue')

    await tab.page.getByText('word for word').waitFor()
    await expect
      .poll(() => tab.page.locator('pre').last().innerText())
      .toContain('-Budget: 4,000\n+Budget: 5,500')
    expect(readFileSync(join(checkout, '.demo/workspace/summary.md'), 'utf8')).toContain(
      'The soup is on the menu.\n3 dishes',
    )
    for (const place of [tab.page.locator('.tandem-turn'), tab.page.getByRole('dialog')])
      await place.getByRole('button', { name: 'Undo', exact: true }).click()
    await tab.page.getByRole('dialog').getByRole('button', { name: 'Done' }).click()
    expect(existsSync(join(checkout, '.demo/workspace/summary.md'))).toBe(false)
    await tab.panel.getByRole('button', { name: 'Lessons' }).click()
    await expect
      .poll(() => tab.panel.innerText())
      .toMatch(/node scripts\/total\.mjs[^]*worked instead[^]*node total\.mjs/)
    await tab.send('publish')
    await tab.page.getByRole('button', { name: 'Inbox', exact: true }).click()
    const inbox = tab.page.getByRole('region', { name: 'Inbox', exact: true })
    await inbox.getByRole('button', { name: 'Allow once' }).click()
    await tab.page.getByText('what came of the approval').first().waitFor()
    expect(existsSync(usersHome)).toBe(false)
    expect(tab.errors).toEqual([])
  },
)
