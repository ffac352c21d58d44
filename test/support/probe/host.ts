// The real composition, with features that fail on request and use the seams that no shipped feature uses yet.

import * as z from 'zod'
import { compose } from '../../../src/compose/index.ts'
import { requiredQuery } from '../../../src/core/http/request.ts'
import { Refusal } from '../../../src/core/runtime/errors.ts'
import { setting } from '../../../src/core/settings/schema.ts'
import { verbatim } from '../../../src/core/text/language.ts'
import { FEATURES } from '../../../src/features/all.ts'
import type { Feature } from '../../../src/features/feature.ts'

const shown = (label: string) => ({ label: verbatim(label), hint: verbatim('') })

const FAULTS = [
  'none',
  'start',
  'timer',
  'promise',
  'listener',
  'route',
  'command',
  'tool',
  'context',
  'hang',
  'browser-start',
  'browser-render',
] as const

const settings = z.object({
  enabled: z.boolean().default(true),
  fault: setting(z.enum(FAULTS).default('none'), shown('Fault')),
  loud: setting(z.boolean().default(false), shown('Loud')),
  nickname: setting(z.string().max(20).default(''), shown('Nickname')),
  hooks: setting(z.array(z.object({ kind: z.enum(['a', 'b']) })).default([]), shown('Hooks')),
})

const probe: Feature<typeof settings> = {
  name: 'probe',
  title: verbatim('Probe'),
  summary: verbatim('Fails on request.'),
  settings,
  async start({ scope, host, serve, settings: current }) {
    const trip = (fault: string) => {
      if (current().fault === fault) throw new Error(`probe broke in ${fault}`)
    }
    trip('start')
    scope.every(50, () => trip('timer'))
    scope.every(50, () => scope.run(async () => trip('promise')))
    host.onEvent(async () => trip('listener'))
    host.addContext({
      prepare() {
        trip('context')
        return current().fault === 'hang' ? new Promise(() => {}) : false
      },
      take: () => undefined,
      settle() {},
    })
    await host.addCommand({
      name: 'probe',
      description: verbatim('Probe'),
      usage: 'text',
      run: (input) => (trip('command'), verbatim(input)),
    })
    await host.addSkill({
      name: 'probe-skill',
      description: 'A skill of the probe.',
      content: 'The probe says hello.',
    })
    await host.addTool({
      name: 'probe_echo',
      description: 'Repeats a word.',
      parameters: z.object({ word: z.string().describe('What to repeat'), times: z.number().optional() }),
      run({ word, times = 1 }, { session }) {
        trip('tool')
        if (times < 0) throw new Refusal(verbatim('times is negative'))
        return `${word.repeat(times)} in ${session?.id}`
      },
    })
    serve((routes) => {
      routes.get('/', (c) => (trip('route'), c.json({ ok: true })))
      routes.post('/resume', async (c) =>
        c.json({ ok: true, session: await host.sessions.resume(requiredQuery(c, 'session')) }),
      )
      routes.get('/process', (c) =>
        c.json({
          ok: true,
          listeners: ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => process.listenerCount(signal)),
          globals: [Request.name, Response.name],
        }),
      )
    })
  },
}

export const name = 'tandem'
export const apply = (ctx, config) => compose(ctx, config, [...FEATURES, probe])
