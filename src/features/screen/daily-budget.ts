import { Refusal } from '../../core/runtime/errors.ts'
import type { Database } from '../../core/storage/database.ts'
import type { Today } from './contract.ts'
import { localTime } from './times.ts'

export const BUDGET_TABLE =
  'CREATE TABLE screen_days (day TEXT PRIMARY KEY, looks INTEGER NOT NULL, skips INTEGER NOT NULL, tokens INTEGER NOT NULL) STRICT;'

/** What each day has cost. Days end at local midnight. */
export interface DailyBudget {
  today: () => Today
  add: (more: Partial<Today>) => void
  /** A Refusal, once today's tokens have reached `budget`. */
  overBudget: (budget: number) => Refusal | undefined
}

export function openDailyBudget(database: Database, now = Date.now): DailyBudget {
  const day = (): string => localTime(now()).slice(0, 10)
  const today = (): Today =>
    database.get('SELECT looks, skips, tokens FROM screen_days WHERE day = ?', day()) ?? {
      looks: 0,
      skips: 0,
      tokens: 0,
    }
  return {
    today,
    add: ({ looks = 0, skips = 0, tokens = 0 }) =>
      void database.run(
        'INSERT INTO screen_days VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET looks = looks + excluded.looks, skips = skips + excluded.skips, tokens = tokens + excluded.tokens',
        day(),
        looks,
        skips,
        Math.round(tokens),
      ),
    overBudget: (budget) =>
      today().tokens < budget
        ? undefined
        : new Refusal(
            {
              en: `Today's budget of ${budget.toLocaleString('en')} tokens is spent. Looks go on after midnight.`,
              zh: `今天的 ${budget.toLocaleString('en')} token 预算已用完，午夜后恢复看屏。`,
            },
            409,
          ),
  }
}
