import { useRef, useState, type ReactNode } from 'react'
import { BIN, ErrorLine, IconButton } from '../../../client/controls.tsx'
import { useDraft } from '../../../client/drafts.ts'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { patchSetting, storedSetting, useSave } from '../../../client/settings-page/save.ts'
import { useBox } from '../../../client/settings-page/unsaved.ts'
import { deleted, offerUndo } from '../../../client/undo.tsx'
import { keyOf, SIGNING_KINDS, WEBHOOK_KINDS, type Webhook } from '../../../services/alerts/contract.ts'
import { maskedAddress, PUSH_SERVICES } from '../../../services/alerts/wording.ts'
import type { PushesReply } from '../contract.ts'

const SECRET = { en: 'Signing secret, if the bot has one', zh: '签名密钥（机器人开启加签时填写）' }

const BLANK = { kind: 'ntfy' as Webhook['kind'], url: '', secret: '' }

const without = (webhooks: Webhook[], one: Webhook): Webhook[] =>
  webhooks.filter((each) => !URL.canParse(one.url) || keyOf(each) !== keyOf(one))

function AddForm({ onAdd }: { onAdd: (webhook: Webhook) => Promise<boolean> }): ReactNode {
  const say = useSay()
  const [{ kind, url, secret } = BLANK, setDraft] = useDraft<typeof BLANK>('webhook')
  const form = useRef<HTMLFormElement>(null)
  const [tried, setTried] = useState('')
  const isSigning = SIGNING_KINDS.includes(kind)
  const box = { className: 'tandem-input', autoComplete: 'off', spellCheck: false }

  /** A refused address stays in the box, to be corrected. */
  async function add(): Promise<boolean> {
    const isTaken = await onAdd({ kind, url: url.trim(), ...(isSigning && secret.trim() && { secret }) })
    setTried(isTaken ? '' : url)
    if (isTaken) setDraft({ kind, url: '', secret: '' })
    else form.current?.scrollIntoView({ block: 'center' })
    return isTaken
  }

  useBox('notify.webhooks', { isUnsettled: () => url.trim() !== '' && url !== tried, settle: add })

  return (
    <form ref={form} onSubmit={(event) => (event.preventDefault(), void add())}>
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
  const { send, error } = useSave('notify', 'webhooks')
  const pushes = useRemote<PushesReply>('/notify/pushes', 'notify')
  const failures = (!pushes.error && pushes.data?.failures) || []

  const add = (added: Webhook): Promise<boolean> => send([...without(webhooks, added), added])

  async function removeAt(index: number, webhook: Webhook): Promise<void> {
    if (!(await send(webhooks.toSpliced(index, 1)))) return
    offerUndo(deleted(maskedAddress(webhook.url)), async () => {
      // Others may have come or gone since.
      const now = ((await storedSetting('notify', 'webhooks')) ?? webhooks) as Webhook[]
      return patchSetting('notify', 'webhooks', without(now, webhook).toSpliced(index, 0, webhook))
    })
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
            onClick={() => void removeAt(index, webhook)}
          />
          <ErrorLine>{failures[index] || undefined}</ErrorLine>
        </div>
      ))}
      <AddForm onAdd={add} />
      <ErrorLine>{error}</ErrorLine>
    </div>
  )
}
