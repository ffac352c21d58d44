import type { Scope } from '../core/runtime/scope.ts'
import type { Language, Localized } from '../core/text/language.ts'

type StepOf = () => Promise<Localized | undefined>

export interface SetupChecks {
  add: (scope: Scope, feature: string, stepOf: StepOf) => void
  /** The step that each feature still needs. They are asked each time, so none can be out of date. */
  steps: (language: Language) => Promise<Record<string, string>>
}

export function createSetupChecks(): SetupChecks {
  const checks = new Map<string, StepOf>()
  return {
    add(scope, feature, stepOf) {
      checks.set(feature, stepOf)
      scope.defer(() => checks.delete(feature))
    },
    async steps(language) {
      const found = await Promise.all(
        [...checks].map(async ([name, stepOf]) => [name, (await stepOf())?.[language]] as const),
      )
      return Object.fromEntries(found.flatMap(([name, step]) => (step ? [[name, step]] : [])))
    },
  }
}
