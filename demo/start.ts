import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { openWorkspace, startDsh } from '../rig/dsh.ts'
import { chosenHost, installDsh, isOldHost } from '../rig/hosts.ts'
import { dshPlugin, installBundle } from '../rig/install.ts'
import { startModel } from '../rig/model.ts'
import { PROJECT_ROOT } from '../scripts/bundle.ts'
import { demoScript } from './script.ts'

const DEMO_DIR = join(PROJECT_ROOT, '.demo')
const SCRIPTED_NAME = 'Scripted demo (no real model)'

const port = Number(process.env.PORT ?? 0)
const isScripted = !process.env.DEEPSEEK_API_KEY?.trim()
const workspace = join(DEMO_DIR, 'workspace')

/** Apart, so that the scripted model's label never stands on the real one, and an old dsh never meets a newer one's sessions. */
const homeDir = (): string =>
  join(DEMO_DIR, `${isScripted ? 'home' : 'home-real'}${isOldHost() ? '' : `-${chosenHost().version}`}`)

async function reinstallBundle(home: string): Promise<void> {
  const profile = join(home, 'profiles/web/package.json')
  // The earlier tarball is about to go, and pnpm would miss it.
  if (existsSync(profile) && readFileSync(profile, 'utf8').includes('"dsh-tandem"'))
    await dshPlugin(home, 'web', ['remove', 'dsh-tandem'])
  await installBundle(home)
}

/** Checked before anything is installed, since the port's holder may be a demo that is using this home. */
async function refuseBusyPort(): Promise<void> {
  const probe = createServer()
  try {
    await once(probe.listen(port, '127.0.0.1'), 'listening')
  } catch {
    throw new Error(
      `PORT=${process.env.PORT} is in use or is not a port. Choose another, or leave PORT unset.`,
    )
  }
  await once(probe.close(), 'close')
}

async function main(): Promise<number | null> {
  await refuseBusyPort()
  console.log('Installing dsh…')
  await installDsh()
  console.log('Packing the bundle and adding it to the demo home…')
  const home = homeDir()
  await reinstallBundle(home)
  mkdirSync(workspace, { recursive: true })
  cpSync(join(import.meta.dirname, 'workspace'), workspace, { recursive: true, force: false })

  const model = isScripted
    ? await startModel(demoScript(workspace), () => ({ text: 'Tandem demo' }))
    : undefined
  const dsh = await startDsh({
    home,
    cwd: workspace,
    env: { ...process.env, ...model?.env },
    port,
  })
  const models = [{ id: isOldHost() ? 'deepseek-v4-flash' : 'deepseek-flash', name: SCRIPTED_NAME }]
  if (model) await dsh.call('settings.update', { ns: 'llm-deepseek', patch: { models } })
  await openWorkspace(dsh, workspace)

  console.log(`
  dsh with Tandem: ${dsh.printedUrl}

  Model:     ${model ? 'scripted demo, not a real model (set DEEPSEEK_API_KEY for the real one)' : 'DeepSeek, with your DEEPSEEK_API_KEY'}
  Workspace: ${workspace}
  Try:       click "Share my edits" (or send /trail bind), change plan.md in your editor, send "continue"
  Then:      send "publish", and answer its approval in the Inbox, in the sidebar

  Ctrl+C stops it.`)

  let isStopping = false
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      // Ctrl+C reaches dsh by itself, and a second signal would cut its shutdown short.
      if (signal === 'SIGINT') setTimeout(() => void dsh.stop(), 3000).unref()
      else if (!isStopping) void dsh.stop()
      isStopping = true
    })
  }
  const code = await dsh.exited
  model?.close()
  if (isStopping) return 0
  console.error(`dsh stopped by itself:\n${dsh.output()}`)
  return code || 1
}

process.exitCode = await main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error)
  return 1
})
