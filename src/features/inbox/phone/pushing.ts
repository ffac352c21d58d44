// Puts one request on the phone: once the person is not watching it, again as a reminder, and off when it is over.

import { pause, untilAborted, type Scope } from '../../../core/runtime/scope.ts'
import type { Language } from '../../../core/text/language.ts'
import { STILL } from '../../../services/alerts/dispatcher.ts'
import type { Alerts } from '../../../services/alerts/index.ts'
import { UNANSWERED_MS, type WaitingRequest } from '../../../services/requests/index.ts'
import { needsYou } from '../../../services/requests/wording.ts'
import { offerOf } from './offer.ts'
import { isSettled, type NtfyMessage, type Publisher } from './publisher.ts'
import type { Subscription } from './subscription.ts'
import type { Ticket, Tickets } from './tickets.ts'
import type { Topic } from './topic.ts'

const RESEND_MS = 15_000
const OPEN = { en: 'Open', zh: '打开' }

export interface PushingOptions {
  scope: Scope
  topic: Topic
  alerts: Alerts
  tickets: Tickets
  publisher: Publisher
  subscription: Subscription
  language: () => Language
  titleOf: (session: string) => Promise<string>
}

function messageFor(
  ticket: Ticket,
  { topic, alerts, tickets, subscription, language }: PushingOptions,
): NtfyMessage {
  const reply = { code: ticket.code, topic: subscription.readsMainTopic() ? undefined : topic.replyName }
  const { text, buttons, takesReply } = offerOf(ticket.request.ask, reply, language())
  const link = alerts.dispatcher.linkTo(ticket.request.session)
  ticket.takesReply = takesReply
  const actions = buttons.map(({ label, answer }) => ({
    action: 'http',
    label,
    url: topic.open(topic.replyName),
    body: tickets.addTap(ticket, answer),
  }))
  return {
    title: needsYou(ticket.title)[language()],
    message: text,
    sequence_id: ticket.id,
    priority: 4,
    tags: ['raising_hand'],
    click: link,
    actions: [...actions, ...(link ? [{ action: 'view', label: OPEN[language()], url: link }] : [])].slice(
      0,
      3,
    ),
  }
}

export async function pushRequest(request: WaitingRequest, options: PushingOptions): Promise<void> {
  const { scope, alerts, tickets, publisher, subscription, language, titleOf } = options
  const over = AbortSignal.any([request.over, scope.signal])

  /** The agent waits for it, so it is tried for as long as that lasts. */
  async function send(message: NtfyMessage): Promise<void> {
    while (!over.aborted && (await publisher.publish(message, over))?.retryAfterMs !== undefined)
      await pause(RESEND_MS, over)
  }

  await Promise.all([pause(request.since + UNANSWERED_MS - Date.now(), over), subscription.tried])
  const title = (await alerts.attention.untilDue(request.session, over)) && (await titleOf(request.session))
  if (title === undefined || over.aborted) return
  const ticket = tickets.issue(request, title)
  const message = messageFor(ticket, options)
  await send(message)
  if (await alerts.attention.untilReminder(request.session, over))
    await send({ ...message, title: STILL[language()] + message.title })
  await untilAborted(over)
  tickets.mark(ticket.id, 'over')
  if (ticket.isReplaced || isSettled(await publisher.withdraw(ticket.id))) tickets.mark(ticket.id, 'gone')
}
