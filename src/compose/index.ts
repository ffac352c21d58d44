import { randomBytes } from 'node:crypto'
import { dirname, join } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { mountCompat, seedUserAgents } from '../compat/index.ts'
import { variableLayers } from '../compat/variables.ts'
import { createHttpApp } from '../core/http/app.ts'
import type { Health } from '../core/http/contract.ts'
import { mountCoreRoutes } from '../core/http/core-routes.ts'
import type { Exceptions } from '../core/http/guard.ts'
import { createPush } from '../core/http/push.ts'
import { BASE_PATH, createRouter } from '../core/http/router.ts'
import { mountUndo } from '../core/http/undo.ts'
import { Refusal } from '../core/runtime/errors.ts'
import { createScope } from '../core/runtime/scope.ts'
import { createSettings } from '../core/settings/service.ts'
import { resolveLayers } from '../core/settings/validate.ts'
import { announceHost } from '../core/storage/host-file.ts'
import { createLease } from '../core/storage/lease.ts'
import { createLog } from '../core/storage/log.ts'
import { openStore } from '../core/storage/store.ts'
import type { Language } from '../core/text/language.ts'
import { createPageLanguage } from '../core/text/page-language.ts'
import type { Feature, FeatureContext } from '../features/feature.ts'
import { createLifecycle, type Lifecycle, type OwnedContext, type Status } from '../features/lifecycle.ts'
import type { NotifySettings } from '../features/notify/settings.ts'
import { createExchange } from '../features/offers.ts'
import { createSetupChecks } from '../features/setup-checks.ts'
import { openHost } from '../host/connect.ts'
import { dshCommand, dshHome, installationOf, LAST_COMMAND, plainConfig } from '../host/environment.ts'
import { HOST_MIGRATIONS } from '../host/tables.ts'
import type { DshContext } from '../host/versions/dsh.ts'
import { unreadableProblem } from '../host/versions/event-shapes.ts'
import { signInProblem } from '../host/versions/web-server.ts'
import { serveWhenPossible } from '../host/web.ts'
import { createAlerts } from '../services/alerts/index.ts'
import { createDocuments } from '../services/documents/index.ts'
import type { Services } from '../services/index.ts'
import { createPresence } from '../services/presence/index.ts'
import { createRequests } from '../services/requests/index.ts'
import { createTasks } from '../services/tasks/index.ts'
import { createWorkspace } from '../services/workspace/index.ts'
import { mountPageRoutes } from './page-routes.ts'

function whyNotServing(name: string, { state, reason }: Status): Refusal | undefined {
  if (state === 'off')
    return new Refusal({ en: `${name} is switched off.`, zh: `${name} 已关闭。` }, 503, 'off')
  if (state !== 'failed') return undefined
  return new Refusal({ en: `${name} has failed: ${reason?.en}`, zh: `${name} 出错了：${reason?.zh}` }, 503)
}

function exceptionsFor(features: readonly Feature[], token: string): Exceptions {
  const pathsOf = (kind: 'tokenRoutes' | 'answerRoutes' | 'uploadRoutes'): string[] =>
    features.flatMap((feature) =>
      (feature[kind] ?? []).map((route) => `${BASE_PATH}/${feature.name}${route}`),
    )
  return {
    token: {
      value: token,
      paths: [`${BASE_PATH}/health`, `${BASE_PATH}/health/setup`, ...pathsOf('tokenRoutes')],
      refusedOn: pathsOf('answerRoutes'),
    },
    uploads: pathsOf('uploadRoutes'),
  }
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

  const store = openStore(dataDir, { host: HOST_MIGRATIONS })
  scope.defer(() => store.close())
  scope.run(() => store.remember(LAST_COMMAND, dshCommand()))
  const unreadable = new Map<string, number>()
  const language = createPageLanguage(store)
  const connectHost = openHost(ctx, {
    scope,
    store,
    language,
    onUnreadable(type) {
      unreadable.set(type, (unreadable.get(type) ?? 0) + 1)
      push.announce('health')
    },
  })
  const lease = createLease(store)
  const exchangeFor = createExchange()
  const router = createRouter((name) => {
    const status = lifecycles.get(name)?.status()
    return status && whyNotServing(name, status)
  })
  const push = createPush(scope, router)
  const undoFor = mountUndo(scope, router)
  const setup = createSetupChecks()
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
  const presence = createPresence()
  const useDocuments = createDocuments()
  const services: Services = {
    presence,
    useDocuments,
    useWorkspace: createWorkspace({
      data: { dataDir, instance: store.instances.own },
      lease,
      presence,
      useDocuments,
      connectHost,
    }),
    useRequests: createRequests({ dataDir, connectHost }),
    useTasks: createTasks(connectHost),
    useAlerts: createAlerts({
      dataDir,
      presence,
      language: language.get,
      settings: () => valuesOf('notify') as NotifySettings,
      announce: () => push.announce('notify'),
      hasListeners: push.hasListeners,
    }),
  }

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
      host: await connectHost({ ...owned, name }),
      store,
      lease,
      services,
      dataDir,
      language: language.get,
      settings: () => valuesOf(name),
      saveSettings: (values) => settings.patch({ [name]: values }),
      serve: (define) => router.mount(owned.scope, name, define),
      offerUndo: undoFor(owned.scope),
      checkSetup: (stepOf) => setup.add(owned.scope, name, stepOf),
      hasListeners: push.hasListeners,
      announce: (sessionId) => push.announce(sessionId === undefined ? name : `${name}/${sessionId}`),
    }
  }

  function health(language: Language): Health {
    const states = [...lifecycles].map(([name, lifecycle]) => {
      const { state, reason } = lifecycle.status()
      return [name, { state, reason: reason?.[language] }] as const
    })
    return {
      version: manifest.version,
      features: Object.fromEntries(states),
      problems: problems().map((each) => each[language]),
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
  const compatHost = await connectHost({ name: 'compat', scope, degrade() {} })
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
    health,
    hostFacts,
    retry,
    setupSteps: setup.steps,
    surroundings: () => ({ providers: compatHost.models.providers() }),
  })
  mountPageRoutes(scope, router, { store, push, language, presence })
  const token = randomBytes(32).toString('base64url')
  serveWhenPossible(
    ctx,
    scope,
    (policy) => createHttpApp({ router, push, policy, exceptions: exceptionsFor(features, token) }),
    (url) => announceHost(scope, dataDir, { url, token, instance: store.instances.own }),
  )
}
