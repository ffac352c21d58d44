import type { ReactNode } from 'react'
import { Disclosure } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import { request } from '../../../client/request.ts'
import { ConsentLines, useConsent } from '../../../client/settings-page/consent.tsx'
import { useSave } from '../../../client/settings-page/save.ts'

const Lines = (): ReactNode => <ConsentLines consent={useConsent('/screen/consent')} />

export function Terms(): ReactNode {
  return (
    <Disclosure label={useSay()({ en: 'What is captured and sent', zh: '截取和发送的内容' })}>
      <Lines />
    </Disclosure>
  )
}

export function NewProvider({ provider }: { provider: string }): ReactNode {
  const [say, { save }] = [useSay(), useSave('screen', 'enabled')]
  const question = say({
    en: `Send pictures of your screen to ${provider} from now on?`,
    zh: `今后把你的屏幕截图发给 ${provider} 吗？`,
  })
  return (
    <div role="group" aria-label={question} className="tandem-new-provider">
      <strong>{question}</strong>
      <Terms />
      <div>
        <button
          type="button"
          className="tandem-button"
          data-primary
          onClick={() => void request('/screen/consent', 'POST', { provider })}
        >
          {say({ en: 'Send them there', zh: '同意发送' })}
        </button>
        <button type="button" className="tandem-button" onClick={() => save(false)}>
          {say({ en: 'Stop watching my screen', zh: '停止看屏' })}
        </button>
      </div>
    </div>
  )
}
