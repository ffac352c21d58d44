import { expect, onTestFinished } from 'vitest'
import { createScope } from '../../src/core/runtime/scope.ts'

/** A scope for the running test. Failures that the test has not taken out of `failures` fail it. */
export function testScope() {
  const failures: unknown[] = []
  const scope = createScope((error) => failures.push(error))
  onTestFinished(async () => {
    await scope.close()
    expect(failures).toEqual([])
  })
  return { scope, failures }
}
