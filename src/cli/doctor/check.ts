import type { Localized } from '../../core/text/language.ts'
import { say } from '../output.ts'

export interface Check {
  check: string
  /** A `note` is something that Tandem works without. */
  status: 'ok' | 'note' | 'problem'
  detail: string
  fix?: string
}

const text = (words: Localized | string): string => (typeof words === 'string' ? words : say(words))

export const fine = (check: string, detail: Localized | string): Check => ({
  check,
  status: 'ok',
  detail: text(detail),
})

const flawed =
  (status: Check['status']) =>
  (check: string, detail: Localized | string, fix: Localized | string): Check => ({
    check,
    status,
    detail: text(detail),
    fix: text(fix),
  })

export const [remark, problem] = [flawed('note'), flawed('problem')]
