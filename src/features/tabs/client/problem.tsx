import type { ReactNode } from 'react'
import { CROSS, IconButton } from '../../../client/controls.tsx'
import { Floating } from '../../../client/floating.tsx'
import { useSay } from '../../../client/language.ts'
import { createValue, useValue } from '../../../client/value.ts'
import type { Localized } from '../../../core/text/language.ts'

const TOP = { left: 0, top: 0, bottom: 10 }

/** Why this tab does not show what its address names. */
export const problem = createValue<Localized | undefined>(undefined)

export function Problem(): ReactNode {
  const [say, words] = [useSay(), useValue(problem)]
  return (
    words && (
      <Floating role="alert" className="tandem-toast" anchor={TOP}>
        {say(words)}
        <IconButton
          label={say({ en: 'Dismiss', zh: '关闭' })}
          icon={CROSS}
          onClick={() => problem.set(undefined)}
        />
      </Floating>
    )
  )
}
