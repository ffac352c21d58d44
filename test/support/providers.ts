import { onTestFinished } from 'vitest'
import { startProvider } from '../../rig/provider.ts'

export { defaultToTextOnly, selectModel, TEXT_ONLY } from '../../rig/provider.ts'

/** A second provider for the running test. */
export async function addProvider(...args: Parameters<typeof startProvider>) {
  const provider = await startProvider(...args)
  onTestFinished(provider.close)
  return provider
}
