import { setTimeout as sleep } from 'node:timers/promises'
import {
  isTandemNotice,
  type ChatMessage,
  type ChatRequest,
  type ModelReply,
  type Script,
} from '../rig/model.ts'

/** Slow enough to follow in the panel. */
const STEP_MS = 900

const LABEL = { en: '**Scripted demo model**, not a real one.', zh: '**脚本演示模型**，并非真实模型。' }

type Language = keyof typeof LABEL
type Call = NonNullable<ModelReply['calls']>[number]

/** dsh sends context of its own in the user's role. */
const isTyped = (message: ChatMessage): boolean =>
  message.role === 'user' &&
  !isTandemNotice(message) &&
  !/^(?:<system-reminder>|Current runtime context|Time sampled while)/.test(message.content)

/** What arrived since the model last ended a turn. */
function currentTurn(messages: ChatMessage[]): ChatMessage[] {
  const lastAnswer = messages.findLastIndex(
    ({ role, content }) =>
      role === 'assistant' && Object.values(LABEL).some((label) => content.startsWith(label)),
  )
  const lastPrompt = messages.findLastIndex(isTyped)
  // A turn that the person stopped has no answer, so the last tool result before the prompt ends it.
  const lastResult = messages.slice(0, lastPrompt).findLastIndex(({ role }) => role === 'tool')
  return messages.slice(Math.max(lastAnswer, lastResult) + 1)
}

/** The script is not in that folder. Running it there makes a lesson. */
const SLIP = 'scripts/total.mjs'

/** A prompt with one of these words gets a command that has to be approved. */
const PUBLISH = /publish|发布/i

const shellOf = ({ tools = [] }: ChatRequest): string =>
  tools.some((tool) => tool.function.name === 'pwsh') ? 'pwsh' : 'bash'

function publishing(request: ChatRequest, language: Language): Call {
  const justification = {
    en: 'The demo asks for this only to show an approval',
    zh: '演示只是借此展示一次审批',
  }[language]
  const args = {
    command: 'node total.mjs',
    description: 'Publish the total',
    sandbox_permissions: 'danger-full-access',
    justification,
  }
  return { name: shellOf(request), args }
}

function afterApproval(result: string, language: Language): string {
  const said = { en: 'This is what came of the approval:', zh: '这次审批的结果是：' }[language]
  return `${LABEL[language]}\n\n${said}\n\n\`\`\`\n${result.trim()}\n\`\`\``
}

function tour(request: ChatRequest, results: string[]): Call[] {
  const { tools = [], messages } = request
  const has = (name: string): boolean => tools.some((tool) => tool.function.name === name)
  const run = (script: string): Call => ({
    name: shellOf(request),
    args: { command: `node ${script}`, description: 'Add up the prices' },
  })
  // It slips only until a lesson, or its own earlier turn, has told it better.
  const slips = results[0]?.includes(SLIP) ?? !JSON.stringify(messages).includes(SLIP)
  const [total, , matches] = results.slice(Number(slips))
  const calls: Call[] = [
    ...(slips ? [run(SLIP)] : []),
    run('total.mjs'),
    { name: 'read', args: { file_path: 'plan.md' } },
    { name: 'grep', args: { pattern: 'soup' } },
    // dsh lets an agent replace only a file that it has read.
    ...(matches?.includes('summary.md') ? [{ name: 'read', args: { file_path: 'summary.md' } }] : []),
    {
      name: 'write',
      args: {
        file_path: 'summary.md',
        content: `# Summary\n\nThe soup is on the menu.\n${total?.split('\n')[0]}\n`,
      },
    },
  ]
  return calls.every(({ name }) => has(name)) ? calls : []
}

function answer(turn: ChatMessage[], language: Language, workspace: string): string {
  const notices = turn.filter(isTandemNotice).map(({ content }) => `\`\`\`\`diff\n${content}\n\`\`\`\``)
  const wrote = turn.some(({ role }) => role === 'tool')
  const paragraphs = {
    en: [
      wrote &&
        'I ran real tools in the sample workspace, and wrote `summary.md`. Click Undo below this reply to take that back. I am told when you do. Send "publish" and open the Inbox, in the sidebar, to see an approval there.',
      notices.length > 0
        ? 'This is the context that Tandem sent me, word for word:'
        : `Tandem sent me no context this turn. To see some: click "Share my edits" above the composer, change, rename or add any file in \`${workspace}\` (a Word or Excel file works too), and send "continue" or press Ctrl+Alt+A.`,
    ],
    zh: [
      wrote &&
        '我在示例工作区里调用了真实的工具，并写入了 `summary.md`。点击这条回复下方的“撤销”即可还原，我也会得知。发送“发布”并打开侧边栏的“收件箱”，可以在那里看到一次审批。',
      notices.length > 0
        ? '以下是 Tandem 发给我的上下文，一字未改：'
        : `这一轮 Tandem 没有给我发上下文。想试试的话：点击输入框上方的“同步我的改动”，在 \`${workspace}\` 里修改、重命名或添加任意文件（Word、Excel 文件也可以），再发送“继续”或按 Ctrl+Alt+A。`,
    ],
  }[language]
  return [LABEL[language], ...paragraphs, ...notices].filter(Boolean).join('\n\n')
}

/** Whatever it is asked, it works through a short task with real tools and then quotes what Tandem sent it. */
export function demoScript(workspace: string): Script {
  return async (request) => {
    const turn = currentTurn(request.messages)
    const results = turn.filter(({ role }) => role === 'tool').map(({ content }) => content)
    const prompt = request.messages.findLast(isTyped)?.content ?? ''
    const language = /\p{Script=Han}/u.test(prompt) ? 'zh' : 'en'
    await sleep(STEP_MS)
    if (PUBLISH.test(prompt))
      return results[0]
        ? { text: afterApproval(results[0], language) }
        : { calls: [publishing(request, language)] }
    const call = tour(request, results)[results.length]
    return call ? { calls: [call] } : { text: answer(turn, language, workspace) }
  }
}
