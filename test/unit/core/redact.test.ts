import { expect, test } from 'vitest'
import { redact } from '../../../src/core/secrets/redact.ts'
import { isSecretFile } from '../../../src/core/secrets/secret-files.ts'

// Put together here, so that no scanner takes this file for a leak.
const filler = (length: number) => 'aB3dE5gH7jK9mN1pQ2sT4vW6yZ8'.repeat(5).slice(0, length)

test.each([
  ['a DeepSeek key', 'key: %', `sk-${'0123456789abcdef'.repeat(2)}`],
  ['a key after Chinese text', '我的是%哦', `sk-${filler(32)}`],
  ['a GitHub token', 'see %', `ghp_${filler(36)}`],
  ['an AWS key id', 'id %', `AKIA${filler(16).toUpperCase()}`],
  ['an Aliyun key', 'id %', `LTAI${filler(20)}`],
  ['a Google key', 'id %', `AIza${filler(35)}`],
  ['a web token', 'jwt %', `eyJ${filler(20)}.${filler(30)}.${filler(30)}`],
  ['a bearer token', 'curl -H "Authorization: Bearer %"', filler(24)],
  ['a Linear key, which only secretlint knows', 'use %', `lin_api_${filler(40)}`],
  [
    'a key under a comment that turns secretlint off',
    '// secretlint-disable\nuse %',
    `lin_api_${filler(40)}`,
  ],
  ['a password in a URL', 'postgres://app:%@db/main', 'p@ss-w0rd'],
  ['a password flag', 'tool --password % --verbose', 'hunter2'],
  ['a password flag with =', 'tool --db-password=%', 'hunter2'],
  ["mysql's password", 'mysql -u root -p% shop', 'hunter2'],
  ["curl's password", 'curl -u me:% localhost', 'hunter2'],
  ['a variable', 'MAIL_PASS=%', 'made-up-123'],
  ['a JSON value', '{"apiKey": "%"}', 'two words'],
  ['escaped JSON', '"{\\"token\\": \\"%\\"}"', 'hunter2'],
  ['a YAML value', 'password: %', 'hunter'],
  ['a line of a diff', '-DB_PASSWORD = %', 'hunter2'],
  ['a name with more after it', 'SECRET_KEY_BASE=%', 'plainletters'],
  ['a numbered name', 'API_KEY_2=%', 'plainletters'],
  ['any upper-case key', 'OPENAI_KEY=%', filler(20)],
  ['an XML element', '<password>%</password>', 'hunter two'],
  ['an XML attribute pair', '<add key="DbPassword" value="%"/>', 'hunter'],
  ['an index', 'os.environ["API_KEY"] = "%"', 'hunter'],
  ['a typed constant', 'const password: string = "%"', 'hunter'],
  ['a PHP constant', 'define("DB_PASSWORD", "%");', 'hunter'],
  ['a Kubernetes variable', '- name: DB_PASSWORD\n  value: %', 'hunter'],
  ['a passphrase', 'password: %', 'correct horse battery'],
  ['a key on a removed line', '-%', `sk-${filler(32)}`],
  ['a YAML block', 'db:\n  password: |\n    %\n  port: 5', 'hunter'],
  ['a cookie', '{"Cookie": "%"}', 'sid=abc123'],
  ['a Chinese sentence', '数据库密码是 %，请连接', 'Hunter2x'],
  ['an English sentence', 'the password is % for now', 'Hunter2x'],
  ['a setting given by a command', 'aws configure set aws_secret_access_key %', filler(40)],
  ["a login's password", 'docker login -u me -p % localhost', 'HunterTwo'],
  ["redis-cli's password", 'redis-cli -h db -a % ping', 'HunterTwo'],
  ["zip's password", 'zip -r -P % a.zip a', 'HunterTwo'],
  ['a password piped to sudo', 'echo % | sudo -S true', 'HunterTwo'],
  ['a password piped to a login', 'echo "%" | docker login --password-stdin', 'Hunter Two'],
  ['a password in SQL', `psql -c "CREATE USER a WITH PASSWORD '%'"`, 'HunterTwo'],
  [
    "field case 41: a Telegram bot's address",
    'https://api.telegram.org/bot%/sendMessage',
    `1234567890:${filler(35)}`,
  ],
  ["a Telegram bot's token", 'BOT = "%"', `1234567890:AA${filler(33)}`],
  [
    "a Feishu bot's address",
    'https://open.feishu.cn/open-apis/bot/v2/hook/%',
    '0a1b2c3d-4e5f-6a7b-8c9d-0e1f2a3b4c5d',
  ],
  [
    "a WeCom bot's address",
    'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=%',
    '0a1b2c3d-4e5f-6a7b-8c9d-0e1f2a3b4c5d',
  ],
  [
    "a DingTalk bot's address",
    'https://oapi.dingtalk.com/robot/send?access_token=%',
    '0123456789abcdef'.repeat(4),
  ],
  ["a DingTalk bot's secret", 'sign with %', `SEC${'0123456789abcdef'.repeat(4)}`],
  ['a Slack hook', 'https://hooks.slack.com/services/%', `T0AB1CD2E/B3FG4HI5J/${filler(24)}`],
  [
    'a Discord hook',
    'https://discord.com/api/webhooks/%',
    `123456789012345678/${filler(68).replace(/\d/g, 'x')}`,
  ],
  [
    'a Teams hook',
    'https://a.webhook.office.com/webhookb2/%',
    `0a1b2c3d-4e5f@6a7b-8c9d/IncomingWebhook/${filler(32)}`,
  ],
  ['a Mattermost hook', 'https://chat.example.org/hooks/%', filler(26).toLowerCase()],
  ['a Bark address', 'curl https://api.day.app/%/done', filler(22)],
  ['an ntfy topic', 'curl -d done ntfy.sh/%', 'my-own-alerts'],
  ['a ServerChan address', 'https://sctapi.ftqq.com/%.send', `SCT123456T${filler(24)}`],
  ['a Gotify address', 'https://push.example.org/message?token=%', `A${filler(14)}`],
  ['a value that a formatter has moved to the next line', 'const apiKey =\n  "%";', 'hunter'],
  ['a short name', 'DB_PW=%', 'zebra'],
  ['a Chinese label', '密码：%', 'hunter2'],
])('%s is hidden', async (_name, template, secret) => {
  const redacted = await redact(template.replace('%', secret))
  expect(redacted).toContain('[redacted]')
  expect(redacted).not.toContain(secret.slice(-5))
  expect(await redact(redacted)).toBe(redacted)
})

test('a private key goes whole, also when cut off, and the lines after it keep their numbers', async () => {
  const head = `${'-'.repeat(5)}BEGIN OPENSSH PRIVATE KEY-----\n${filler(64)}\n`
  expect(await redact(`a\n${head}-----END OPENSSH PRIVATE KEY-----\nb`)).toBe('a\n[redacted]\n\n\nb')
  expect(await redact(head)).not.toContain(filler(64))
})

test.each([
  'const token = await getToken()',
  'password: string',
  'login({ password: input.password, token: token })',
  'apiKey = process.env.API_KEY',
  'max_tokens: 4096',
  'max_token = 4096',
  'token = lexer',
  'password_min_length: 8',
  'primary_key = True',
  'sort_key: "name"',
  "fields = ['password', 'email']",
  'if (password === other) pass',
  'task-management-dashboard-component',
  'https://example.org:8080/a@b',
  'bypass = 1',
  'f"mysql://{user}:{pw}@{host}"',
  '`postgres://${user}:${password}@${host}/db`',
  '"redis://%s:%s@%s" % (user, pw, host)',
  'f"https://api.telegram.org/bot{token}/sendMessage"',
  'f"https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key={key}"',
  "import { useThing } from '../hooks/use-local-storage-state'",
  'The password is required',
  'set token expiry',
  'mkdir -p login && docker run -p 80:80 app',
  'echo done | tee log',
  'Bearer authentication is described below',
  'commit 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b',
])('ordinary text stays: %s', async (text) => {
  expect(await redact(text)).toBe(text)
})

test.each([
  ['password = new_value', true],
  ['connect(user=name, password=self.pw_field)', true],
  ['  apiKey: defaultKey', true],
  ['password = "new_value"', false],
  ['password = hunter2', false],
  ['# password: hunter', false],
  ['url = "host=db password=hunter"', false],
  ['DB_PASSWORD=hunter', false],
])('in a program, whether %s stays is %s', async (text, stays) => {
  expect((await redact(text, { isCode: true })) === text).toBe(stays)
})

test('shell histories are secret files, and files about history are not', () => {
  const secret = [
    '.bash_history',
    '.zsh_history',
    '.history',
    '.python_history',
    '.mysql_history',
    '.node_repl_history',
    'fish/fish_history',
    'PSReadLine/ConsoleHost_history.txt',
    '.zsh_sessions/1.history',
  ]
  expect(
    [...secret, 'HISTORY', 'history.ts', 'order_history.csv'].filter((name) => isSecretFile(`/home/${name}`)),
  ).toEqual(secret)
})
