import { resolve } from 'node:path'
import { Refusal } from '../../core/runtime/errors.ts'
import { unquoted } from '../../core/storage/paths.ts'
import { oneLine } from '../../core/text/format.ts'
import { filesChanged, joinLocalized, localize, verbatim, type Localized } from '../../core/text/language.ts'
import type { Command } from '../../host/index.ts'
import { OMISSIONS, shownPath } from '../../services/workspace/wording.ts'
import type { Actions } from './actions.ts'
import type { Direction, Outcome, ReviewFile, ReviewView, UndoRequest } from './contract.ts'
import {
  DOUBTS,
  EFFECTS,
  FILE_TOOLS_ONLY,
  KINDS,
  OBSTACLES,
  PARTIAL,
  remarksOn,
  RUNNING,
  summaryOf,
  turnTitle,
} from './wording.ts'

const USAGE = '[TURN] | turns | diff [TURN] [FILE] | undo [since] [TURN] [FILE[#HUNK]] | redo … | yes | force'
const INPUT =
  /^(?<verb>[a-z]*)\s*(?<since>since(?=\s|$))?\s*(?<turn>\d{1,9}(?=\s|$))?\s*(?<file>.*?)(?:#(?<hunk>[1-9]\d{0,5}))?$/is
const [LINES_MAX, DIFFS_MAX] = [60, 10]
const OFFER_MS = 10 * 60_000

const NOTHING = { en: 'No changes are recorded for this session.', zh: '此会话还没有改动记录。' }
const NO_OFFER = {
  en: 'Nothing waits for a yes. Send /review undo first.',
  zh: '没有等待确认的操作。请先发送 /review undo。',
}
const CONFIRM = { en: 'Send /review yes to go ahead.', zh: '发送 /review yes 执行。' }
const FORCE = {
  en: '/review force also writes over the later changes. That can be taken back too.',
  zh: '发送 /review force 则连后来的改动一并覆盖，此操作同样可以还原。',
}

function listed(lines: Localized[]): Localized[] {
  const more = lines.length - LINES_MAX
  return more > 0 ? [...lines.slice(0, LINES_MAX), { en: `and ${more} more`, zh: `另有 ${more} 个` }] : lines
}

function fileLine(file: ReviewFile, { workspace }: ReviewView): Localized {
  const name = [file.from ?? [], file.path]
    .flat()
    .map((path) => oneLine(shownPath(workspace, path)))
    .join(' → ')
  return joinLocalized(
    [localize((language) => `${KINDS[file.kind][language]} ${name}`), ...remarksOn(file)],
    ' · ',
  )
}

function outcomeLines(outcome: Outcome, isPlanned: boolean, workspace: string | undefined): Localized[] {
  const line = (path: string, ...words: Localized[]): Localized =>
    joinLocalized([verbatim(oneLine(shownPath(workspace, path))), ...words], ' · ')
  return [
    summaryOf(outcome, isPlanned),
    ...listed(
      outcome.left.map(({ path, obstacle }) =>
        line(path, { en: 'left alone', zh: '保持原样' }, OBSTACLES[obstacle]),
      ),
    ),
    ...listed(
      outcome.done.map(({ path, effect, isInDoubt }) =>
        line(
          path,
          EFFECTS[effect][isPlanned ? 'planned' : 'done'],
          ...(isInDoubt && isPlanned ? [DOUBTS.likely] : []),
        ),
      ),
    ),
  ]
}

export function reviewCommand(actions: Actions): Command {
  const offers = new Map<
    string,
    { direction: Direction; request: UndoRequest; at: number; isRunning: boolean }
  >()

  async function show(
    view: ReviewView,
    session: string,
    turn: number,
    verb: string,
    path?: string,
  ): Promise<Localized[]> {
    const [found] = (await actions.view({ session, turn, path, diffs: verb === 'diff' ? DIFFS_MAX : 0 }))
      .turns
    if (!found?.files.length)
      throw new Refusal({ en: 'No such change is recorded.', zh: '没有这样的改动记录。' })
    const withDiff = (file: ReviewFile): Localized =>
      joinLocalized([
        fileLine(file, view),
        ...(file.diff ? [verbatim(file.diff)] : file.omission ? [OMISSIONS[file.omission]] : []),
      ])
    return [
      joinLocalized([turnTitle(turn), filesChanged(found.count)], ' · '),
      ...listed(found.files.map(withDiff)),
      ...(found.isPartial && !view.fileToolsOnly ? [PARTIAL] : []),
    ]
  }

  async function offer(
    direction: Direction,
    request: UndoRequest,
    { workspace }: ReviewView,
  ): Promise<Localized[]> {
    const plan = await actions.revert(direction, { ...request, preview: true })
    const canForce = plan.left.some(({ obstacle }) => obstacle === 'changed-since')
    const isRunning = plan.isRunning === true
    offers.set(request.session, { direction, request, isRunning, at: Date.now() })
    return [
      ...outcomeLines(plan, true, workspace),
      ...(isRunning ? [RUNNING] : []),
      ...(plan.done.length > 0 ? [CONFIRM] : []),
      ...(canForce ? [FORCE] : []),
    ]
  }

  async function confirm(session: string, force: boolean, { workspace }: ReviewView): Promise<Localized[]> {
    const offered = offers.get(session)
    offers.delete(session)
    if (!offered || Date.now() - offered.at > OFFER_MS) throw new Refusal(NO_OFFER)
    return outcomeLines(
      await actions.revert(offered.direction, { ...offered.request, force, stop: offered.isRunning }),
      false,
      workspace,
    )
  }

  async function linesFor(input: string, session: string, view: ReviewView): Promise<Localized[]> {
    const { verb: typed = '', since, turn: number, file = '', hunk } = INPUT.exec(input)?.groups ?? {}
    const [verb, path] = [
      typed.toLowerCase(),
      file ? resolve(view.workspace ?? '', unquoted(file)) : undefined,
    ]
    const isPlain = input.length === typed.length
    if ((verb === 'yes' || verb === 'force') && isPlain) return confirm(session, verb === 'force', view)
    const isReverting = verb === 'undo' || verb === 'redo'
    const isValid = isReverting
      ? !hunk || (path && !since)
      : !since && !hunk && (verb === 'diff' || (verb === '' && !path) || (verb === 'turns' && isPlain))
    if (!isValid) throw new Refusal({ en: `Use /review ${USAGE}`, zh: `用法：/review ${USAGE}` })

    const [latest] = view.turns
    if (!latest) return [NOTHING]
    if (verb === 'turns')
      return listed(
        view.turns.map(({ id, count }) => joinLocalized([turnTitle(id), filesChanged(count)], ' · ')),
      )
    // Without a number, undo goes further back each time, and redo comes forward again.
    const next =
      verb === 'undo'
        ? view.turns.find(({ files }) => files.some(({ canUndo }) => canUndo))
        : view.turns.findLast(({ files }) => files.some(({ undone }) => undone))
    const turn = number ? Number(number) : ((isReverting ? next : undefined) ?? latest).id
    if (!isReverting) return show(view, session, turn, verb, path)
    const request = {
      session,
      turn,
      since: Boolean(since),
      paths: path ? [path] : undefined,
      hunk: hunk ? Number(hunk) - 1 : undefined,
    }
    return [turnTitle(turn), ...(await offer(verb, request, view))]
  }

  return {
    name: 'review',
    description: { en: "See and undo the agent's changes", zh: '查看并撤销智能体的改动' },
    usage: USAGE,
    async run(input, { id }) {
      const view = await actions.view({ session: id, diffs: 0 })
      return joinLocalized([
        ...(await linesFor(input, id, view)),
        ...(view.fileToolsOnly ? [FILE_TOOLS_ONLY] : []),
      ])
    },
  }
}
