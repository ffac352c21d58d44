import { useLayoutEffect, useRef, type ReactNode } from 'react'
import type { Scope } from '../../core/runtime/scope.ts'
import type { DshClientServices } from './services.ts'

/**
 * Tells the styles where dsh's middle column is, which a pane on the right makes narrower:
 * `--tandem-column-width`, and `--tandem-pane-width` for what lies to its right.
 */
export function ColumnSize(): ReactNode {
  const marker = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    // dsh's frame holds the sidebar, the middle column, the pane and the overlay, in that order.
    const frame = marker.current?.closest('[data-shell-overlay]')?.parentElement
    const column = frame?.children[1]
    if (!frame || !column) return undefined
    const observer = new ResizeObserver(() => {
      const { width, right } = column.getBoundingClientRect()
      frame.style.setProperty('--tandem-column-width', `${width}px`)
      frame.style.setProperty('--tandem-pane-width', `${frame.getBoundingClientRect().right - right}px`)
    })
    // The column can move without a change of size, when the sidebar gives way to the pane.
    for (const each of [frame, ...frame.children]) observer.observe(each)
    return () => observer.disconnect()
  }, [])
  return <span ref={marker} hidden />
}

/** Tells the styles while one of dsh's full panels is open. */
export function markFullPanels(scope: Scope, { panelInfo }: DshClientServices['layout']): void {
  const mark = (isOpen: boolean): void => void document.body.toggleAttribute('data-tandem-panel', isOpen)
  const update = (): void => mark(Boolean(panelInfo?.getSnapshot().activePanelId))
  if (panelInfo) scope.defer(panelInfo.subscribe(scope.guard(update)))
  scope.defer(() => mark(false))
  update()
}
