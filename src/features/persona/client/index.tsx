import type { ReactNode } from 'react'
import type { ClientFeature } from '../../../client/features.ts'
import { Masked } from '../../../client/masked.tsx'
import { useRemote } from '../../../client/remote.ts'
import type { PersonaReply } from '../contract.ts'

function MaskedLines(): ReactNode {
  return <Masked>{useRemote<PersonaReply>('/persona', 'settings').data?.masked}</Masked>
}

export const personaClient: ClientFeature = {
  name: 'persona',
  start: ({ page }) => page.addToSettings({ feature: 'persona', Content: MaskedLines }),
}
