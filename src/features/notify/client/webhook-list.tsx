import { useState, type FormEvent, type ReactNode } from 'react'
import { BIN, ErrorLine, IconButton } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import { useSave } from '../../../client/settings-page/save.ts'
import { WEBHOOK_KINDS, type Webhook } from '../../../services/alerts/contract.ts'

const KINDS: Record<Webhook['kind'], { name: string; example: string }> = {
  ntfy: { name: 'ntfy', example: 'https://ntfy.sh/TOPIC' },
  bark: { name: 'Bark', example: 'https://api.day.app/KEY' },
  json: { name: 'JSON', example: 'https://…' },
}

/** The rest of an address is its password, and the screen may be shared. */
const shownOf = (url: string): string => `${new URL(url).host}/…${url.slice(-3)}`

export function WebhookList({ values }: { values: Record<string, unknown> }): ReactNode {
  const say = useSay()
  const webhooks = values.webhooks as Webhook[]
  const { save, send, error } = useSave('notify', 'webhooks')
  const [draft, setDraft] = useState<Webhook>({ kind: 'ntfy', url: '' })

  async function add(event: FormEvent): Promise<void> {
    event.preventDefault()
    const others = webhooks.filter(({ kind, url }) => kind !== draft.kind || url !== draft.url.trim())
    // A refused address stays in the box, to be corrected.
    if (await send([...others, draft])) setDraft({ ...draft, url: '' })
  }

  return (
    <div className="tandem-webhooks">
      {webhooks.map((webhook, index) => (
        <div key={index}>
          <strong>
            {index + 1}. {KINDS[webhook.kind].name}
          </strong>
          <span>{shownOf(webhook.url)}</span>
          <IconButton
            label={say({ en: `Remove phone push ${index + 1}`, zh: `移除手机推送 ${index + 1}` })}
            icon={BIN}
            onClick={() => save(webhooks.filter((each) => each !== webhook))}
          />
        </div>
      ))}
      <form onSubmit={(event) => void add(event)}>
        <select
          className="tandem-input"
          aria-label={say({ en: 'Push service', zh: '推送服务' })}
          value={draft.kind}
          onChange={({ target }) => setDraft({ ...draft, kind: target.value as Webhook['kind'] })}
        >
          {WEBHOOK_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {KINDS[kind].name}
            </option>
          ))}
        </select>
        <input
          className="tandem-input"
          aria-label={say({ en: 'Push address', zh: '推送地址' })}
          placeholder={KINDS[draft.kind].example}
          autoComplete="off"
          spellCheck={false}
          value={draft.url}
          onChange={({ target }) => setDraft({ ...draft, url: target.value })}
        />
        <button type="submit" className="tandem-button" disabled={draft.url.trim() === ''}>
          {say({ en: 'Add', zh: '添加' })}
        </button>
      </form>
      <ErrorLine>{error}</ErrorLine>
    </div>
  )
}
