import { useLayoutEffect, useRef, type ReactNode } from 'react'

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
    for (const each of [frame, column]) observer.observe(each)
    return () => observer.disconnect()
  }, [])
  return <span ref={marker} hidden />
}
