// An approval or a question, with the controls that answer it.

import { useId, useLayoutEffect, useState, type FormEvent, type ReactNode } from 'react'
import { CUSTOM_MAX_CHARS, type RequestView, type ShownQuestion } from '../services/requests/contract.ts'
import { ALLOW, DENY } from '../services/requests/wording.ts'
import { ErrorLine } from './controls.tsx'
import { useDelay } from './delay.ts'
import { forgetDraft, useDraft } from './drafts.ts'
import { useSay } from './language.ts'
import { useOutcome } from './outcome.ts'
import { request } from './request.ts'
import { createValue, useValue } from './value.ts'

const NOT_WHOLE = {
  en: 'Part of this is hidden or cut here. Open the session to see all of it and approve.',
  zh: '这里有部分内容被遮盖或截断。请打开会话查看全部内容后再批准。',
}
const OWN_WORDS = { en: 'Answer in your own words', zh: '用自己的话回答' }

/** Long enough for a hand that was already on its way to a click. */
const SHIFT_MS = 700

/** When a card last went, which can put another's button under the pointer. */
const shiftedAt = createValue(-Infinity)

function useIsShifting(): boolean {
  const at = useValue(shiftedAt)
  const [over, setOver] = useState(() => (performance.now() - at > SHIFT_MS ? at : undefined))
  useDelay(at, SHIFT_MS, () => setOver(at))
  return over !== at
}

interface Choice {
  selected: string[]
  custom: string
}

const draftKeyOf = ({ id }: RequestView): string => `answer.${id}`

interface AskProps<Kind> {
  ask: RequestView & { kind: Kind }
  onAnswer: (answer: object) => void
}

function Approval({ ask, onAnswer }: AskProps<'approval'>): ReactNode {
  const [say, isShifting] = [useSay(), useIsShifting()]
  return (
    <>
      {ask.reason && <p>{ask.reason}</p>}
      <pre className="tandem-request-text">
        <b>{ask.tool}</b> {ask.command}
      </pre>
      {!ask.isWhole && <p className="tandem-hint">{say(NOT_WHOLE)}</p>}
      <div className="tandem-request-buttons">
        {ask.isWhole && (
          <button
            type="button"
            className="tandem-button"
            data-primary
            disabled={isShifting}
            onClick={() => onAnswer({ allow: true })}
          >
            {say(ALLOW)}
          </button>
        )}
        <button type="button" className="tandem-button" onClick={() => onAnswer({ allow: false })}>
          {say(DENY)}
        </button>
      </div>
    </>
  )
}

interface QuestionProps {
  question: ShownQuestion
  isWhole: boolean
  choice: Choice
  onChoice: (choice: Choice) => void
}

function Question({ question, isWhole, choice, onChoice }: QuestionProps): ReactNode {
  const [say, name] = [useSay(), useId()]
  const { detail, options, multiSelect, grantedBy } = question
  const others = (label: string): string[] => choice.selected.filter((each) => each !== label)
  const choose = (label: string, isOn: boolean): Choice =>
    multiSelect
      ? { ...choice, selected: [...others(label), ...(isOn ? [label] : [])] }
      : { selected: [label], custom: '' }
  return (
    <fieldset>
      <legend>{question.question}</legend>
      {detail && <pre className="tandem-request-text">{detail}</pre>}
      {grantedBy !== undefined && !isWhole && <p className="tandem-hint">{say(NOT_WHOLE)}</p>}
      {options.map(({ label, description }) => (
        <label key={label}>
          <input
            type={multiSelect ? 'checkbox' : 'radio'}
            name={name}
            checked={choice.selected.includes(label)}
            disabled={label === grantedBy && !isWhole}
            onChange={({ target }) => onChoice(choose(label, target.checked))}
          />
          <span>
            {label} <small className="tandem-hint">{description}</small>
          </span>
        </label>
      ))}
      <input
        className="tandem-input"
        aria-label={say(OWN_WORDS)}
        placeholder={say(OWN_WORDS)}
        maxLength={CUSTOM_MAX_CHARS}
        value={choice.custom}
        onChange={({ target }) =>
          onChoice({ selected: multiSelect ? choice.selected : [], custom: target.value })
        }
      />
    </fieldset>
  )
}

function Questions({ ask, onAnswer }: AskProps<'question'>): ReactNode {
  const { questions, isWhole } = ask
  const say = useSay()
  const [choices = questions.map((): Choice => ({ selected: [], custom: '' })), setChoices] = useDraft<
    Choice[]
  >(draftKeyOf(ask))

  function send(event: FormEvent): void {
    event.preventDefault()
    onAnswer({ answers: questions.map(({ id }, index) => ({ id, ...choices[index] })) })
  }

  return (
    <form onSubmit={send}>
      {choices.map((choice, index) => {
        const question = questions[index]
        const onChoice = (next: Choice): void => setChoices(choices.with(index, next))
        return question && <Question key={index} {...{ question, isWhole, choice, onChoice }} />
      })}
      <div className="tandem-request-buttons">
        <button
          type="submit"
          className="tandem-button"
          data-primary
          disabled={choices.some(({ selected, custom }) => selected.length === 0 && custom.trim() === '')}
        >
          {say({ en: 'Send answer', zh: '发送回答' })}
        </button>
      </div>
    </form>
  )
}

/** `route` takes the answer. */
export function RequestCard({ ask, route }: { ask: RequestView; route: string }): ReactNode {
  const [error, setError] = useOutcome()
  const [isSending, setSending] = useState(false)
  useLayoutEffect(() => () => shiftedAt.set(performance.now()), [])

  async function send(answer: object): Promise<void> {
    if (isSending) return
    setSending(true)
    const reply = await request(route, 'POST', { id: ask.id, ...answer })
    setError(reply.ok ? undefined : reply.error)
    setSending(reply.ok)
    if (reply.ok) forgetDraft(draftKeyOf(ask))
  }

  const onAnswer = (answer: object): void => void send(answer)
  return (
    <div className="tandem-request" aria-busy={isSending}>
      {ask.kind === 'approval' ? (
        <Approval ask={ask} onAnswer={onAnswer} />
      ) : (
        <Questions ask={ask} onAnswer={onAnswer} />
      )}
      <ErrorLine>{error}</ErrorLine>
    </div>
  )
}
