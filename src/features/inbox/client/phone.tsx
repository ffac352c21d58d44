import { useEffect, useState, type FormEvent, type ReactNode } from 'react'
import { Disclosure, ErrorLine, Switch } from '../../../client/controls.tsx'
import { useDraft } from '../../../client/drafts.ts'
import { useSay } from '../../../client/language.ts'
import { useOutcome } from '../../../client/outcome.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import { Consent } from '../../../client/settings-page/consent.tsx'
import type { PartProps } from '../../../client/settings-page/parts.ts'
import { patchSetting, useSave } from '../../../client/settings-page/save.ts'
import { offerUndo } from '../../../client/undo.tsx'
import { createValue, useValue } from '../../../client/value.ts'
import { maskedAddress } from '../../../services/alerts/wording.ts'
import type { TopicReply } from '../contract.ts'

const SERVER = { en: 'Your own ntfy server, if you have one', zh: '自己的 ntfy 服务器（可不填）' }

/** The topic is a password, so its code shows by itself only just after it was made. */
const isJustMade = createValue(false)

/** The box for a server. A switch uses it too, so that no topic is made on the public one by mistake. */
let serverBox = { text: '', clear() {} }

/** Resolves to the reason if none was made. */
async function makeTopic(): Promise<string | undefined> {
  const reply = await request('/inbox/topic', 'POST', { server: serverBox.text })
  isJustMade.set(reply.ok)
  if (reply.ok) serverBox.clear()
  return reply.ok ? undefined : reply.error
}

export function PhoneSwitch({ name, values, field }: PartProps & { name: string }): ReactNode {
  const [isAsking, setAsking] = useState(false)
  const { save, error } = useSave('inbox', name)
  const [refusal, setRefusal] = useOutcome()

  async function hasTopic(): Promise<boolean> {
    const reason = values.phoneUrl ? undefined : await makeTopic()
    setRefusal(reason)
    return reason === undefined
  }

  // The consent names the topic's server, so a typed one comes first.
  const ask = async (): Promise<void> => setAsking(serverBox.text === '' || (await hasTopic()))

  async function onConsent(isAccepted: boolean): Promise<void> {
    // A server that was typed meanwhile has not been named yet.
    if (isAccepted && !values.phoneUrl && serverBox.text !== '') return ask()
    setAsking(false)
    if (isAccepted && (await hasTopic())) save(true)
  }

  return (
    <>
      <Switch
        {...field}
        checked={values[name] === true}
        onChange={(isOn) => (isOn ? void ask() : save(false))}
      />
      {isAsking && values[name] !== true && (
        <Consent route={`/inbox/consent?for=${name}`} onAnswer={(answer) => void onConsent(answer)} />
      )}
      <ErrorLine>{refusal ?? error}</ErrorLine>
    </>
  )
}

function Code(): ReactNode {
  const say = useSay()
  const { data, error } = useRemote<TopicReply>('/inbox/topic', 'settings')
  const [isAndroid, setAndroid] = useState(false)
  if (!data) return <ErrorLine>{error}</ErrorLine>
  const rows = data.codes[isAndroid ? 'android' : 'web']
  const dots = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')))
  return (
    <div className="tandem-topic-code">
      <svg
        role="img"
        aria-label={say({ en: "The topic's QR code", zh: '主题的二维码' })}
        viewBox={`0 0 ${rows.length} ${rows.length}`}
      >
        <path d={dots.join('')} />
      </svg>
      <div>
        <p>
          {say({
            en: 'Scan this with your phone, or subscribe to this address in the ntfy app:',
            zh: '用手机扫码，或在 ntfy 应用里订阅这个地址：',
          })}
        </p>
        <code>{data.url}</code>
        <label>
          <input type="checkbox" checked={isAndroid} onChange={({ target }) => setAndroid(target.checked)} />
          {say({ en: 'Open it straight in the Android app', zh: '直接在 Android 应用中打开' })}
        </label>
      </div>
    </div>
  )
}

export function TopicControl({ values }: PartProps): ReactNode {
  const [say, url, isNew] = [useSay(), String(values.phoneUrl), useValue(isJustMade)]
  const [server = '', setServer] = useDraft('ntfy-server')
  const action = say(
    url ? { en: 'Replace the topic', zh: '更换主题' } : { en: 'Make a topic', zh: '生成主题' },
  )
  const [error, setError] = useOutcome()

  useEffect(() => () => isJustMade.set(false), [])
  useEffect(() => {
    serverBox = { text: server.trim(), clear: () => setServer(undefined) }
  })

  async function make(event: FormEvent): Promise<void> {
    event.preventDefault()
    const refusal = await makeTopic()
    setError(refusal)
    if (url && !refusal)
      offerUndo({ en: 'Replaced the topic', zh: '已更换主题' }, () => patchSetting('inbox', 'phoneUrl', url))
  }

  return (
    <div className="tandem-topic">
      {url && (
        <Disclosure
          key={url}
          label={say({ en: `QR code of ${maskedAddress(url)}`, zh: `${maskedAddress(url)} 的二维码` })}
          startsOpen={isNew}
        >
          <Code />
        </Disclosure>
      )}
      <form onSubmit={(event) => void make(event)}>
        <input
          className="tandem-input"
          aria-label={say(SERVER)}
          placeholder={say(SERVER)}
          autoComplete="off"
          spellCheck={false}
          value={server}
          onChange={({ target }) => setServer(target.value)}
        />
        <button type="submit" className="tandem-button">
          {action}
        </button>
      </form>
      {server.trim() !== '' && (
        <p className="tandem-hint">
          {say({
            en: `This server is used once you click “${action}”.`,
            zh: `点击“${action}”后才会使用这个服务器。`,
          })}
        </p>
      )}
      <ErrorLine>{error}</ErrorLine>
    </div>
  )
}
