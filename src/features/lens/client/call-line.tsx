import { useId, useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { showNear } from '../../../client/floating.tsx'

const isCutOff = ({ scrollWidth, clientWidth }: Element): boolean =>
  clientWidth === 0 || scrollWidth > clientWidth

interface CallLineProps {
  title: string
  preview?: string
}

function Whole({ id, title, preview }: CallLineProps & { id: string }): ReactNode {
  const card = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const [element, row] = [card.current, card.current?.parentElement?.getBoundingClientRect()]
    if (!element || !row) return
    showNear(element, row)
    // It covers rows and buttons, so it takes the pointer only when it has to be scrolled.
    element.style.pointerEvents = element.scrollHeight > element.clientHeight ? 'auto' : 'none'
  }, [title, preview])

  return (
    <div ref={card} id={id} role="tooltip" className="tandem-floating tandem-lens-whole">
      <p>{title}</p>
      {preview && <pre>{preview}</pre>}
    </div>
  )
}

/** An action and the start of its command or text. The pointer or the keyboard's focus shows the whole. */
export function CallLine({ title, preview = '' }: CallLineProps): ReactNode {
  const id = useId()
  const [isOpen, setOpen] = useState(false)
  const shown = title.includes(preview) ? '' : preview

  function reveal({ currentTarget: { children } }: { currentTarget: Element }): void {
    setOpen(shown.includes('\n') || [...children].some(isCutOff))
  }

  return (
    <div
      className="tandem-lens-call"
      tabIndex={0}
      aria-describedby={isOpen ? id : undefined}
      onMouseEnter={reveal}
      onMouseLeave={() => setOpen(false)}
      onFocus={reveal}
      onBlur={() => setOpen(false)}
      onKeyDown={({ key }) => key === 'Escape' && setOpen(false)}
    >
      <span className="tandem-lens-call-title">{title}</span>
      {shown && <code className="tandem-lens-preview">{shown}</code>}
      {isOpen && <Whole id={id} title={title} preview={shown} />}
    </div>
  )
}
