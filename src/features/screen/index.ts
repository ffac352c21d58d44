import { Refusal } from '../../core/runtime/errors.ts'
import type { Localized } from '../../core/text/language.ts'
import type { Feature } from '../feature.ts'
import { ARCHIVE_TABLE } from './archive.ts'
import { cannotCapture } from './camera/index.ts'
import { createDigest, historyTool } from './context-source.ts'
import { BUDGET_TABLE } from './daily-budget.ts'
import { createLookLoop } from './look-loop.ts'
import { openResources } from './resources.ts'
import { retireOldPictures } from './retire-pictures.ts'
import { defineRoutes, type LiveParts } from './routes.ts'
import { createLookRunner, type Recipient } from './run-look.ts'
import { screenSettings } from './settings.ts'
import { SKIPS } from './skips.ts'

/** As dsh starts, its sessions and models come up after us. */
const SETTLE_MS = 3000
/** dsh does not tell us when a model is added or picked. */
const RECHECK_MS = 2000

export const screen: Feature<typeof screenSettings> = {
  name: 'screen',
  title: { en: 'Watch my screen', zh: '看我的屏幕' },
  summary: {
    en: 'The connected session glances at your screen now and then, and remarks on it through the pet.',
    zh: '连接的会话不时看一眼你的屏幕，并通过桌宠说上两句。',
  },
  settings: screenSettings,
  asksFirst: true,
  migrations: [ARCHIVE_TABLE + BUDGET_TABLE],

  async start(context) {
    const { scope, host, store, lease, language, settings, onSettings, onPeer, serve, announce, degrade } =
      context
    // The budget could not be held across a restart.
    if (!store.file && store.problem) throw new Refusal(store.problem)
    const resources = openResources(context)
    const { archive, dailyBudget, learned, camera, noDesktop, expire } = resources
    let absent: Localized | undefined
    let otherHost: number | undefined

    const desktop = context.services.presence.useDesktop(scope, (status) => void (absent = status.absent))
    desktop.askToCapture()

    async function recipient(): Promise<Recipient> {
      if (noDesktop) throw noDesktop
      // Before the session is looked up, which wakes it.
      if (otherHost !== undefined)
        throw new Refusal(
          {
            en: `Another dsh (process ${otherHost}) does the capturing.`,
            zh: `由另一个 dsh（进程 ${otherHost}）负责截屏。`,
          },
          409,
        )
      const found = await resources.recipient()
      resources.providers.check(found.viewer.route.provider)
      const refusal = absent ? cannotCapture(absent) : dailyBudget.overBudget(settings().dailyTokens)
      if (refusal) throw refusal
      return found
    }

    const runner = createLookRunner({
      host,
      camera,
      dailyBudget,
      settings,
      hasPage: context.hasListeners,
      onPictureSent: retireOldPictures(context),
      presence: () => desktop.tried().then(desktop.sample),
      archive: { add: (look) => archive.add(look).finally(() => scope.run(expire)) },
      style: () => ({ language: language(), rules: [settings().rules.trim(), learned.inForce()] }),
    })
    const loop = createLookLoop({
      scope,
      runner,
      dailyBudget,
      recipient,
      settings,
      onChange: announce,
      onProblem: (problem) => degrade('looking', problem),
    })

    const capture: LiveParts['capture'] = async () => {
      await recipient()
      if (!settings().archive || settings().keepLoose === 0)
        throw new Refusal({ en: 'The archive keeps no loose captures.', zh: '存档当前不保留零散截图。' }, 409)
      const shot = await runner.capture()
      if (typeof shot === 'string') throw new Refusal(SKIPS[shot], 409)
      const { picture, width, height } = shot
      const id = await archive.add({ picture: picture.bytes })
      await expire()
      return { id, file: archive.pictureOf(id), bytes: picture.bytes.length, width, height }
    }

    serve((routes) =>
      defineRoutes(routes, {
        ...resources,
        settings,
        offerUndo: context.offerUndo,
        running: { loop, capture },
        onDelete: runner.forget,
        onChange: announce,
      }),
    )
    host.addContext(createDigest(archive, language, () => void scope.after(0, expire)))
    await host.addTool(historyTool(archive))
    lease.want(scope, (other) => {
      otherHost = other
      scope.run(loop.check)
    })
    onSettings(loop.applySettings)
    onPeer(loop.check)
    scope.after(SETTLE_MS, loop.check)
    scope.every(RECHECK_MS, () => context.hasListeners() && loop.hasObstacle() && loop.check())
    await loop.check()
  },

  standBy(context) {
    const { settings, serve, announce, offerUndo } = context
    const resources = openResources(context)
    // Switching it on asks anew.
    if (!settings().enabled) resources.providers.forget()
    retireOldPictures(context)
    serve((routes) => defineRoutes(routes, { ...resources, settings, offerUndo, onChange: announce }))
  },
}
