import { randomBytes } from 'node:crypto'
import { dirname, join } from 'node:path'
import manifest from '../package.json' with { type: 'json' }
import { mountCompat, seedUserAgents } from './compat/index.ts'
import { variableLayers } from './compat/variables.ts'
import type { Health } from './core/contract.ts'
import { Refusal } from './core/errors.ts'
import { announceHost } from './core/host-file.ts'
import { createHttpApp } from './core/http/app.ts'
import { mountCoreRoutes } from './core/http/core-routes.ts'
import { createPush } from './core/http/push.ts'
import { createRouter } from './core/http/router.ts'
import { mountWelcome } from './core/http/welcome-routes.ts'
import type { Language } from './core/language.ts'
import { createLease } from './core/lease.ts'
import { createLog } from './core/log.ts'
import { createPageActivity } from './core/page-activity.ts'
import { createPageLanguage } from './core/page-language.ts'
import { createScope } from './core/scope.ts'
import { createSettings } from './core/settings/service.ts'
import { resolveLayers } from './core/settings/validate.ts'
import { openStore } from './core/store.ts'
import type { Feature, FeatureContext } from './features/feature.ts'
import { createLifecycle, type Lifecycle, type OwnedContext, type Status } from './features/lifecycle.ts'
import { createExchange } from './features/offers.ts'
import { connectCompatHost } from './host/compat-host.ts'
import type { DshContext } from './host/versions/dsh.ts'
import { dshCommand, dshHome, installationOf, LAST_COMMAND, plainConfig } from './host/environment.ts'
import { unreadableProblem } from './host/versions/event-shapes.ts'
import { shareEvents } from './host/events.ts'
import { recordHolding } from './host/holders.ts'
import { connectHost } from './host/index.ts'
import { sweepSidePictures } from './host/side-pictures.ts'
import { signInProblem } from './host/versions/web-server.ts'
import { serveWhenPossible } from './host/web.ts'

function whyNotServing(name: string, { state, reason }: Status): Refusal | undefined {
  if (state === 'off')
    return new Refusal({ en: `${name} is switched off.`, zh: `${name} 已关闭。` }, 503, 'off')
  if (state !== 'failed') return undefined
  return new Refusal({ en: `${name} has failed: ${reason?.en}`, zh: `${name} 出错了：${reason?.zh}` }, 503)
}

/** Builds the services and mounts `features` on them, until dsh unloads `ctx`. */
export async function compose(
  ctx: DshContext,
  rowConfig: unknown,
  features: readonly Feature[],
): Promise<void> {
  const dataDir = join(dshHome(ctx), 'tandem')
  const log = createLog(join(dataDir, 'logs', 'tandem.log'))
  const scope = createScope((error) => log('core', error))
  const lifecycles = new Map<string, Lifecycle>()
  const forEachFeature = (act: (lifecycle: Lifecycle) => Promise<void>) =>
    Promise.all([...lifecycles.values()].map(act))
  ctx.effect(() => async () => {
    await forEachFeature((lifecycle) => lifecycle.stop())
    await scope.close()
  })

  const store = openStore(dataDir)
  scope.defer(() => store.close())
  scope.run(() => store.remember(LAST_COMMAND, dshCommand()))
  scope.run(() => sweepSidePictures(store))
  const unreadable = new Map<string, number>()
  const events = shareEvents(ctx, scope, (type) => {
    unreadable.set(type, (unreadable.get(type) ?? 0) + 1)
    push.announce('health')
  })
  recordHolding(ctx, scope, events, store)
  const lease = createLease(store)
  const language = createPageLanguage(store)
  const exchangeFor = createExchange()
  const pageActivity = createPageActivity()
  const router = createRouter((name) => {
    const status = lifecycles.get(name)?.status()
    return status && whyNotServing(name, status)
  })
  const push = createPush(scope, router)
  const settings = createSettings({
    scope,
    store,
    features,
    file: join(dataDir, 'settings.json'),
    rowConfig: plainConfig(rowConfig),
    variables: variableLayers(process.env),
    onChange: applySettings,
  })
  const problems = () =>
    [store.problem, ...settings.problems(), signInProblem(ctx), unreadableProblem(unreadable)].filter(
      (problem) => problem !== undefined,
    )
  const valuesOf = (name: string) => settings.current()[name] ?? {}

  async function applySettings(): Promise<void> {
    await forEachFeature((lifecycle) => lifecycle.sync())
    for (const problem of problems()) log('core', problem.en)
    push.announce('settings')
    push.announce('health')
  }

  async function createContext(name: string, owned: OwnedContext): Promise<FeatureContext> {
    return {
      ...owned,
      ...exchangeFor(owned),
      host: await connectHost(ctx, { ...owned, feature: name, events, database: store, language }),
      store,
      lease,
      pageActivity,
      dataDir,
      language: language.get,
      settings: () => valuesOf(name),
      saveSettings: (values) => settings.patch({ [name]: values }),
      serve: (define) => router.mount(owned.scope, name, define),
      hasListeners: push.hasListeners,
      announce: (sessionId) => push.announce(sessionId === undefined ? name : `${name}/${sessionId}`),
    }
  }

  function health(tongue: Language): Health {
    const states = [...lifecycles].map(([name, lifecycle]) => {
      const { state, reason } = lifecycle.status()
      return [name, { state, reason: reason?.[tongue] }] as const
    })
    return {
      version: manifest.version,
      features: Object.fromEntries(states),
      problems: problems().map((each) => each[tongue]),
    }
  }

  for (const feature of features) {
    const { name } = feature
    const lifecycle = createLifecycle({
      feature,
      values: () => valuesOf(name),
      createContext: (owned) => createContext(name, owned),
      onStatusChange: () => push.announce('health'),
      onError: (error) => log(name, error),
    })
    lifecycles.set(name, lifecycle)
  }
  const compatHost = connectCompatHost(ctx, scope, store)
  exchangeFor({ scope, onSettings() {} }).offer('seeds', seedUserAgents(compatHost))
  await applySettings()

  const { version } = manifest
  const held = mountCompat(compatHost, {
    scope,
    router,
    settings,
    dataDir,
    version,
    defaults: resolveLayers(features, []),
  })
  const hostFacts = () => ({
    pid: process.pid,
    home: dirname(dataDir),
    profile: installationOf(import.meta.dirname).profile,
    node: process.versions.node,
    startedAt: performance.timeOrigin,
    heldElsewhere: [...held],
  })
  const retry = async (name: string) => lifecycles.get(name)?.retry()
  mountCoreRoutes(scope, router, {
    features,
    settings,
    pageLanguage: language,
    pageActivity,
    notePoll: push.notePoll,
    health,
    hostFacts,
    retry,
  })
  mountWelcome(scope, router, store, push)
  const token = randomBytes(32).toString('base64url')
  serveWhenPossible(
    ctx,
    scope,
    (policy) => createHttpApp({ router, push, policy, token }),
    (url) => announceHost(scope, dataDir, { url, token }),
  )
}
