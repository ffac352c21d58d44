import { createScope, type Scope } from '../../../core/runtime/scope.ts'

const BEAT_MS = 1000
/** In a tab that the person is using, for another session, it has been seen after this long. */
const SEEN_MS = 10_000

/** Returns the function that flashes a text in the tab's title until the person comes to the tab, or `stale` aborts. */
export function createFlasher(
  parent: Scope,
): (text: string, isInView: () => boolean, stale: AbortSignal) => void {
  let scope: Scope | undefined
  let dshTitle = ''
  let ours: string | undefined

  function show(title: () => string): void {
    // dsh writes the title too, whenever its session changes.
    if (document.title !== ours) dshTitle = document.title
    document.title = title()
    ours = document.title
  }

  function stop(): void {
    void scope?.close()
    if (document.title === ours) document.title = dshTitle
    ours = undefined
  }
  parent.defer(stop)

  return (text, isInView, stale) => {
    stop()
    const [own, startedAt] = [createScope(parent.fail), Date.now()]
    scope = own
    let isLit = false
    function beat(): void {
      if (document.hasFocus() && (isInView() || Date.now() - startedAt >= SEEN_MS)) return stop()
      isLit = !isLit
      // Both phases are marked, since a browser slows a hidden tab's timers to one a minute.
      show(() => (isLit ? `◉ ${text}` : `● ${dshTitle}`))
    }
    own.every(BEAT_MS, beat)
    addEventListener('focus', own.guard(stop), { signal: own.signal })
    stale.addEventListener('abort', own.guard(stop), { signal: own.signal })
    beat()
  }
}
