import { Refusal } from '../../core/errors.ts'
import type { Words } from '../../core/language.ts'
import { connectDesktop } from '../../desktop/index.ts'
import type { Feature } from '../feature.ts'
import { ARCHIVE_TABLE } from './archive.ts'
import { cannotCapture } from './camera/index.ts'
import { LEDGER_TABLE } from './ledger.ts'
import { createLooker, type Audience } from './look.ts'
import { retireOldPictures } from './pictured.ts'
import { defineRoutes, type Running } from './routes.ts'
import { startServices } from './services.ts'
import { screenSettings } from './settings.ts'
import { SKIPS } from './skips.ts'
import { createDigest, historyTool } from './telling.ts'
import { createWatch } from './watch.ts'

/** As dsh starts, its sessions and models come up after us. */
const SETTLE_MS = 3000

export const screen: Feature<typeof screenSettings> = {
  name: 'screen',
  title: { en: 'Screen', zh: '看屏' },
  summary: {
    en: 'The connected session glances at your screen now and then, and remarks on it through the pet.',
    zh: '连接的会话不时看一眼你的屏幕，并通过桌宠说上两句。',
  },
  settings: screenSettings,
  asksFirst: true,
  migrations: [ARCHIVE_TABLE + LEDGER_TABLE],

  async start(context) {
    const { scope, host, store, lease, language, settings, onSettings, onPeer, serve, announce, degrade } =
      context
    // The budget could not be held across a restart.
    if (!store.file && store.problem) throw new Refusal(store.problem)
    const services = startServices(context)
    const { archive, ledger, learned, camera, noDesktop, expire } = services
    let absent: Words | undefined
    let otherHost: number | undefined

    const desktop = connectDesktop(scope, {
      wantsCapture: true,
      onHotkey() {},
      onStatus: (status) => void (absent = status.absent),
    })
    const helperTried = desktop.setHotkey(undefined)

    async function audience(): Promise<Audience> {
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
      const found = await services.audience()
      const refusal = absent ? cannotCapture(absent) : ledger.overBudget(settings().dailyTokens)
      if (refusal) throw refusal
      return found
    }

    const looker = createLooker({
      host,
      camera,
      ledger,
      settings,
      hasPage: context.hasListeners,
      onPictured: retireOldPictures(context),
      presence: () => helperTried.then(desktop.presence),
      archive: { add: (look) => archive.add(look).finally(() => scope.run(expire)) },
      manner: () => ({ language: language(), rules: [settings().rules.trim(), learned.inForce()] }),
    })
    const watch = createWatch({
      scope,
      looker,
      ledger,
      audience,
      settings,
      onChange: announce,
      onProblem: (problem) => degrade('looking', problem),
    })

    const capture: Running['capture'] = async () => {
      await audience()
      if (!settings().archive || settings().keepLoose === 0)
        throw new Refusal({ en: 'The archive keeps no loose captures.', zh: '存档当前不保留零散截图。' }, 409)
      const shot = await looker.capture()
      if (typeof shot === 'string') throw new Refusal(SKIPS[shot], 409)
      const { picture, width, height } = shot
      const id = await archive.add({ picture: picture.bytes })
      await expire()
      return { id, file: archive.pictureOf(id), bytes: picture.bytes.length, width, height }
    }

    serve((routes) =>
      defineRoutes(routes, {
        ...services,
        settings,
        running: { watch, capture },
        onDelete: looker.forget,
        onChange: announce,
      }),
    )
    host.addContext(createDigest(archive, language, () => void scope.after(0, expire)))
    await host.addTool(historyTool(archive))
    lease.want(scope, (other) => {
      otherHost = other
      scope.run(watch.check)
    })
    onSettings(watch.applySettings)
    onPeer(watch.check)
    scope.after(SETTLE_MS, watch.check)
    await watch.check()
  },

  standBy(context) {
    const { settings, serve, announce } = context
    const services = startServices(context)
    retireOldPictures(context)
    serve((routes) => defineRoutes(routes, { ...services, settings, onChange: announce }))
  },
}
