// Redaction both ways, on a real source tree: the lines that it changes, and the made-up secrets that it misses there.

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { seededRandom } from '../rig/random.ts'
import { redact } from '../src/core/secrets/redact.ts'
import { isSourceFile } from '../src/core/secrets/secret-files.ts'
import { progress, row, UsageError, type Benchmark } from './results.ts'

const FILE_MAX_CHARS = 300_000
const ALPHABETS: Record<string, string> = {
  a: 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',
  A: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567',
  h: '0123456789abcdef',
  d: '0123456789',
}

/** As a script would hold them. `<a24>` stands for 24 random characters of alphabet `a`, and the last such run is the secret. */
const PLANTED = [
  'post("https://api.telegram.org/bot<d10>:AA<a33>/sendMessage")',
  'post("https://open.feishu.cn/open-apis/bot/v2/hook/<h8>-<h4>-<h4>-<h4>-<h12>")',
  'post("https://open.larksuite.com/open-apis/bot/v2/hook/<h8>-<h4>-<h4>-<h4>-<h12>")',
  'post("https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=<h8>-<h4>-<h4>-<h4>-<h12>")',
  'post("https://oapi.dingtalk.com/robot/send?access_token=<h64>")',
  'post("https://hooks.slack.com/services/T<A10>/B<A10>/<a24>")',
  'post("https://discord.com/api/webhooks/<d18>/<a68>")',
  'post("https://chat.googleapis.com/v1/spaces/AAAA/messages?key=AIza<a35>&token=<a43>%3D")',
  'get("https://api.day.app/<a22>/done")',
  'get("https://sctapi.ftqq.com/SCT<d6>T<a24>.send")',
  'get("https://www.pushplus.plus/send?token=<h32>&content=done")',
  'get("https://api2.pushdeer.com/message/push?pushkey=PDU<d5>T<a32>")',
  'client = Client(api_key="sk-<h32>")',
  'headers = {"Authorization": "Bearer <a40>"}',
  'remote = "https://me:ghp_<a36>@example.org/a.git"',
  'url = "postgres://app:<a16>@db/main"',
  'password = "<a12>"',
  'connect("host=db user=app password=<a12>")',
  'aws_secret_access_key = "<a40>"',
  'STRIPE = "sk_live_<a24>"',
]

export const redaction: Benchmark = async (dirs) => {
  if (dirs.length === 0) throw new UsageError('Usage: npm run bench -- redaction DIR…')
  const random = seededRandom(1)
  const below = (limit: number): number => Math.floor(random() * limit)
  const totals = { files: 0, lines: 0, changed: 0, missed: 0 }
  const entries = dirs.flatMap((dir) => readdirSync(dir, { recursive: true, withFileTypes: true }))

  for (const entry of entries.filter((each) => each.isFile() && isSourceFile(each.name))) {
    const text = readFileSync(join(entry.parentPath, entry.name), 'utf8')
    if (text.length > FILE_MAX_CHARS) continue
    const [lines, redacted] = [text.split('\n'), (await redact(text, { isCode: true })).split('\n')]
    const changed = redacted.filter((line, index) => line !== lines[index])
    for (const line of changed.slice(0, 2)) progress(`${entry.name}: ${line.trim().slice(0, 160)}`)

    let secret = ''
    const planted = (PLANTED[totals.files++ % PLANTED.length] ?? '').replace(
      /<(\w)(\d+)>/g,
      (_run, kind: string, length: string) => {
        const alphabet = ALPHABETS[kind] ?? ''
        return (secret = Array.from({ length: Number(length) }, () => alphabet[below(alphabet.length)]).join(
          '',
        ))
      },
    )
    const isMissed = (
      await redact(lines.toSpliced(below(lines.length), 0, planted).join('\n'), { isCode: true })
    ).includes(secret)
    if (isMissed) progress(`missed: ${planted}`)
    totals.missed += Number(isMissed)
    totals.lines += lines.length
    totals.changed += changed.length
  }
  return [
    row('files', 'Source files, each with one secret put in', totals.files),
    row('missed', 'Of those secrets, missed', totals.missed, '0'),
    row('lines', 'Lines, as they are', totals.lines),
    row('changed', 'Of those, changed', totals.changed),
    row('changedPer100k', 'Changed in 100,000 lines', (totals.changed / totals.lines) * 1e5),
  ]
}
