// Answering from a phone, through ntfy: a push with buttons, and a second topic to which they post.

import { createQueue, createScope, type Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import { keyOf } from '../../../services/alerts/contract.ts'
import type { ShownAsk } from '../../../services/requests/contract.ts'
import type { Requests } from '../../../services/requests/index.ts'
import { grants } from '../../../services/requests/wording.ts'
import { nameOf } from '../../../services/session-names.ts'
import type { Tasks } from '../../../services/tasks/index.ts'
import type { FeatureContext } from '../../feature.ts'
import { automationAt } from '../../task-report.ts'
import type { InboxSettings } from '../settings.ts'
import { createAnswering } from './answers.ts'
import { createPublisher, isSettled } from './publisher.ts'
import { pushRequest } from './pushing.ts'
import { subscribe } from './subscription.ts'
import { createTickets, type Received } from './tickets.ts'
import { PUBLIC_SERVER, topicOf } from './topic.ts'

const GUESSABLE_CHARS = 20

const NO_TOPIC = {
  en: 'Answers from the phone need a topic. Make one under Settings, Tandem.',
  zh: '在手机上回答需要一个主题。请在“设置 → Tandem”里生成。',
}
const GUESSABLE = {
  en: "The phone's topic is short enough to be guessed, and whoever reads it can answer. Make a new one.",
  zh: '手机主题太短，可能被人猜到，而能读到它的人都能回答。请重新生成一个。',
}
const NOT_HEARD = {
  en: 'Answers from the phone cannot arrive just now. Tandem keeps trying.',
  zh: '暂时收不到手机的回答，Tandem 会继续重试。',
}
const NOT_SENT = { en: 'A push to the phone failed.', zh: '有一条手机推送发送失败。' }

type Context = FeatureContext<InboxSettings>

const isOffered = ({ phoneUrl, phoneApprovals, phoneQuestions }: InboxSettings, ask: ShownAsk): boolean =>
  phoneUrl !== '' && (grants(ask) ? phoneApprovals : phoneQuestions)

function run(scope: Scope, context: Context, requests: Requests, tasks: Tasks): void {
  const { host, store, services, language, degrade } = context
  const [settings, inTurn] = [context.settings(), createQueue()]
  const problemOf = (cause: string, lead: Localized) => {
    scope.defer(() => degrade(cause, undefined))
    return (why: Localized | undefined) =>
      degrade(cause, why && { en: `${lead.en} ${why.en}`, zh: lead.zh + why.zh })
  }
  const topic = topicOf(settings.phoneUrl)
  const tickets = createTickets(store)
  const publisher = createPublisher(scope, topic, problemOf('phone-push', NOT_SENT))
  const receiptFor = createAnswering(requests, language)
  // Answers are taken in order, and so are receipts sent. A slow receipt holds up no answer.
  const sendInTurn = createQueue()

  async function respond(received: Received | undefined): Promise<void> {
    const receipt = received && (await inTurn(() => receiptFor(received)))
    if (receipt) await sendInTurn(() => publisher.publish(receipt))
  }

  async function clearLeftovers(): Promise<void> {
    for (const { id, state } of scope.closed ? [] : tickets.leftovers()) {
      // A tap while no dsh ran was not heard, so it gets its receipt now.
      const receipt = state === 'out' && (await receiptFor({ kind: 'outdated', id }))
      if (!isSettled(await (receipt ? publisher.publish(receipt) : publisher.withdraw(id)))) return
      tickets.mark(id, 'gone')
    }
  }

  const clearInTurn = createQueue()
  const options = {
    scope,
    topic,
    tickets,
    publisher,
    language,
    // Its problems are Notify's.
    alerts: services.useAlerts({ scope, degrade() {} }),
    subscription: subscribe({
      scope,
      topic,
      onText: (text) => respond(tickets.read(text)),
      onReached: () => clearInTurn(clearLeftovers),
      onProblem: problemOf('phone-answers', NOT_HEARD),
    }),
    titleOf: async (session: string) =>
      [await automationAt(host, tasks, session), await nameOf(host.sessions, session)]
        .filter(Boolean)
        .join(' · '),
  }
  requests.onEach(scope, (request) => isOffered(settings, request.ask) && pushRequest(request, options))
}

/** A change of the settings ends every push that is out, and what still waits is pushed anew. */
export async function connectPhone(context: Context, requests: Requests, tasks: Tasks): Promise<void> {
  const { scope, settings, onSettings, degrade, offer } = context
  let running: Scope | undefined
  scope.defer(() => running?.close())

  async function apply(): Promise<void> {
    const { phoneUrl, phoneQuestions, phoneApprovals } = settings()
    const isOn = phoneQuestions || phoneApprovals
    const isGuessable =
      phoneUrl.startsWith(`${PUBLIC_SERVER}/`) && topicOf(phoneUrl).name.length < GUESSABLE_CHARS
    await running?.close()
    running = isOn && phoneUrl && !scope.closed ? createScope(scope.fail) : undefined
    degrade('phone-topic', !isOn ? undefined : !phoneUrl ? NO_TOPIC : isGuessable ? GUESSABLE : undefined)
    if (running) run(running, context, requests, tasks)
  }

  offer('inbox', {
    topicFor: (ask) => (isOffered(settings(), ask) ? keyOf(topicOf(settings().phoneUrl).webhook) : undefined),
  })
  onSettings(apply)
  await apply()
}
