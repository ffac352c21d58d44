// Shared with the browser: no Node imports.

import type { Localized } from '../../core/text/language.ts'
import type { ShownAsk } from './contract.ts'

export const ALLOW = { en: 'Allow once', zh: '允许一次' }
export const DENY = { en: 'Deny', zh: '拒绝' }

export const needsYou = (name: string): Localized => ({ en: `Needs you: ${name}`, zh: `等你处理：${name}` })

/** A plan's review is a question, but it grants something as an approval does. */
export const grants = (ask: ShownAsk<unknown>): boolean =>
  ask.kind === 'approval' || ask.questions.some(({ grantedBy }) => grantedBy !== undefined)
