import type { Scope } from '../runtime/scope.ts'
import { isBusy } from './database.ts'
import { pidOf } from './instances.ts'
import type { Store } from './store.ts'

const CHECK_EVERY_MS = 2000
const RENEW_AFTER_MS = 5000
/** For a holder that hangs. */
const EXPIRES_AFTER_MS = 15_000

/** Of the hosts that share a home, only the holder watches files, captures and holds the hotkey. */
export interface Lease {
  /**
   * Competes for the lease until `scope` closes. `onChange` hears at once, and at each change, the
   * process id of the other host that holds it, or undefined when this one does.
   */
  want: (scope: Scope, onChange: (otherHost: number | undefined) => void) => void
}

export function createLease(store: Store): Lease {
  const { own, stateOf } = store.instances
  let wanting = 0

  const read = () => store.get<{ instance: string; renewed: number }>('SELECT * FROM lease')

  function otherHolder(): number | undefined {
    const lease = read()
    const isFresh = lease && Date.now() - lease.renewed < EXPIRES_AFTER_MS
    return isFresh && stateOf(lease.instance) === 'other' ? pidOf(lease.instance) : undefined
  }

  /** Most checks only read, and leave the write lock alone. */
  function claim(): number | undefined {
    const lease = read()
    if (lease?.instance === own && Date.now() - lease.renewed < RENEW_AFTER_MS) return undefined
    return (
      otherHolder() ??
      store.transaction(() => {
        const other = otherHolder()
        if (other === undefined)
          store.run('INSERT OR REPLACE INTO lease (id, instance, renewed) VALUES (1, ?, ?)', own, Date.now())
        return other
      })
    )
  }

  return {
    want(scope, onChange) {
      wanting++
      scope.defer(() => {
        if (--wanting === 0) store.run('DELETE FROM lease WHERE instance = ?', own)
      })
      let otherHost = claim()
      onChange(otherHost)
      scope.every(CHECK_EVERY_MS, () => {
        try {
          const now = claim()
          if (now !== otherHost) onChange((otherHost = now))
        } catch (error) {
          // While the database is locked, no one else can take the lease either.
          if (!isBusy(error)) throw error
        }
      })
    },
  }
}
