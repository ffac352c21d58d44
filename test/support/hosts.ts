import type { TestContext } from 'vitest'
import { isOldHost } from '../../rig/hosts.ts'

export { isOldHost }

/** For a test that cannot apply to rc.8. `why` names what that host lacks. */
export const needNewHost = ({ skip }: Pick<TestContext, 'skip'>, why: string) => skip(isOldHost(), why)

/** For a test that cannot apply to newer hosts. */
export const needOldHost = ({ skip }: Pick<TestContext, 'skip'>, why: string) => skip(!isOldHost(), why)
