import { useState, type FormEvent, type ReactNode } from 'react'
import { BIN, ErrorLine, IconButton } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import { useSave } from '../../../client/settings-page/save.ts'
import { deleted } from '../../../client/undo.tsx'
import { keyOf, SIGNING_KINDS, WEBHOOK_KINDS, type Webhook } from '../../../services/alerts/contract.ts'
import { maskedAddress, PUSH_SERVICES } from '../../../services/alerts/wording.ts'
import type { PushesReply } from '../contract.ts'

const SECRET = { en: 'Signing secret, if the bot has one', zh: '签名密钥（机器人开启加签时填写）' }

function AddForm({ onAdd }: { onAdd: (webhook: Webhook) => Promise<boolean> }): ReactNode {
  const say = useSay()
  const [{ kind, url, secret }, setDraft] = useState({ kind: 'ntfy' as Webhook['kind'], url: '', secret: '' })
  const isSigning = SIGNING_KINDS.includes(kind)
  const box = { className: 'tandem-input', autoComplete: 'off', spellCheck: false }

  async function add(event: FormEvent): Promise<void> {
    event.preventDefault()
    // A refused address stays in the box, to be corrected.
    if (await onAdd({ kind, url: url.trim(), ...(isSigning && secret.trim() && { secret }) }))
      setDraft({ kind, url: '', secret: '' })
  }

  return (
    <form onSubmit={(event) => void add(event)}>
      <select
        className="tandem-input"
        aria-label={say({ en: 'Push service', zh: '推送服务' })}
        value={kind}
        onChange={({ target }) => setDraft({ url, secret, kind: target.value as Webhook['kind'] })}
      >
        {WEBHOOK_KINDS.map((each) => (
          <option key={each} value={each}>
            {say(PUSH_SERVICES[each])}
          </option>
        ))}
      </select>
      <input
        {...box}
        aria-label={say({ en: 'Push address', zh: '推送地址' })}
        placeholder={PUSH_SERVICES[kind].example}
        value={url}
        onChange={({ target }) => setDraft({ kind, secret, url: target.value })}
      />
      {isSigning && (
        <input
          {...box}
          aria-label={say(SECRET)}
          placeholder={say(SECRET)}
          value={secret}
          onChange={({ target }) => setDraft({ kind, url, secret: target.value })}
        />
      )}
      <button type="submit" className="tandem-button" disabled={url.trim() === ''}>
        {say({ en: 'Add', zh: '添加' })}
      </button>
    </form>
  )
}

export function WebhookList({ values }: { values: Record<string, unknown> }): ReactNode {
  const say = useSay()
  const webhooks = values.webhooks as Webhook[]
  const { discard, send, error } = useSave('notify', 'webhooks')
  const pushes = useRemote<PushesReply>('/notify/pushes', 'notify')
  const failures = (!pushes.error && pushes.data?.failures) || []

  const add = (added: Webhook): Promise<boolean> =>
    send([...webhooks.filter((each) => !URL.canParse(added.url) || keyOf(each) !== keyOf(added)), added])

  function removeAt(index: number, webhook: Webhook): void {
    // Others may have come or gone by the time of the undo.
    async function restored(): Promise<Webhook[]> {
      const reply = await request<{ settings: { notify: { webhooks: Webhook[] } } }>('/settings')
      return reply.ok ? reply.settings.notify.webhooks.toSpliced(index, 0, webhook) : webhooks
    }
    discard(deleted(maskedAddress(webhook.url)), webhooks.toSpliced(index, 1), restored)
  }

  return (
    <div className="tandem-webhooks">
      {webhooks.map((webhook, index) => (
        <div key={`${index} ${webhook.url}`}>
          <strong>
            {index + 1}. {say(PUSH_SERVICES[webhook.kind])}
          </strong>
          <span>{maskedAddress(webhook.url)}</span>
          <IconButton
            label={say({ en: `Remove phone push ${index + 1}`, zh: `移除手机推送 ${index + 1}` })}
            icon={BIN}
            onClick={() => removeAt(index, webhook)}
          />
          <ErrorLine>{failures[index] || undefined}</ErrorLine>
        </div>
      ))}
      <AddForm onAdd={add} />
      <ErrorLine>{error}</ErrorLine>
    </div>
  )
}
