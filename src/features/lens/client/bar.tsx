import type { CSSProperties, ReactNode } from 'react'
import { useSay } from '../../../client/language.ts'
import { Whale } from '../../../client/whale.tsx'
import type { Localized } from '../../../core/text/language.ts'
import type { LensView } from '../contract.ts'

/** Room for the whale at the start. */
const PERCENT_DRAWN_MIN = 4

const isGuess = ({ estimated, percent }: LensView): boolean => estimated && percent > 0 && percent < 100

const figureOf = (view: LensView): Localized =>
  isGuess(view)
    ? { en: `about ${view.percent}%`, zh: `约 ${view.percent}%` }
    : { en: `${view.percent}%`, zh: `${view.percent}%` }

export function Percent({ view }: { view: LensView }): ReactNode {
  const say = useSay()
  const why = {
    en: 'An estimate: the agent has written no to-do list.',
    zh: '这是估计值：智能体没有列出待办清单。',
  }
  return (
    <span className="tandem-lens-percent" title={isGuess(view) ? say(why) : undefined}>
      {say(figureOf(view))}
    </span>
  )
}

export function Bar({ view }: { view: LensView }): ReactNode {
  const say = useSay()
  return (
    <div
      className="tandem-lens-bar"
      role="progressbar"
      aria-label={say({ en: 'Progress', zh: '进度' })}
      aria-valuenow={view.percent}
      aria-valuetext={say(figureOf(view))}
      style={{ '--tandem-lens-share': Math.max(PERCENT_DRAWN_MIN, view.percent) / 100 } as CSSProperties}
    >
      <div className="tandem-lens-fill" />
      <div className="tandem-lens-track">
        <div className="tandem-lens-stars" />
      </div>
      <div className="tandem-lens-rider">
        <Whale />
      </div>
    </div>
  )
}
