// Every repetition that can fail to match is bounded or anchored, so that hostile text costs linear time.

export const MASK = '[redacted]'

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g

/** Keys that announce themselves by a prefix. */
const PREFIXED_KEY = new RegExp(
  `(?<!\\w-?)(?:${[
    String.raw`sk-(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}`, // DeepSeek, OpenAI, Anthropic and most relays
    String.raw`[sr]k_(?:live|test)_\w{16,}`, // Stripe
    String.raw`A[KS]IA[A-Z\d]{16}\b`, // AWS
    String.raw`LTAI\w{12,}`, // Aliyun
    String.raw`AKID\w{16,}`, // Tencent Cloud
    String.raw`AIza[\w-]{30,}`, // Google
    String.raw`(?:gh[pousr]|github_pat|npm|hf|gsk)_(?=[a-z_]{0,40}[\dA-Z])\w{30,}`,
    String.raw`(?:glpat|xox[abprs])-[\w-]{16,}`,
    String.raw`\d{6,12}:AA[\w-]{30,}`, // Telegram
    String.raw`SEC[a-f\d]{40,}`, // DingTalk
    String.raw`(?:SCT\d{2,10}T|sctp\d{1,10}t|SCU\d{2,10}T|PDU\d{1,10}T)\w{16,}`, // ServerChan, PushDeer
    String.raw`(?:tk|AT|SPT)_(?=[a-zA-Z]{0,40}\d)[a-zA-Z\d]{28,}`, // ntfy, WxPusher
    String.raw`dsh-[\da-f]{32}(?![\da-f])`, // The topic through which a phone answers
    String.raw`eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{8,}`, // JSON Web Token
  ].join('|')})`,
  'g',
)

/** Names that always hold a secret. */
const STRONG_NAME = String.raw`pass(?:word|wd|phrase)|secret|(?:api|access|private|account|app|encryption|signing|master)[_-]?key|密码|密钥|口令`
/** Names that code also uses for other things, so the value has to look the part. */
const WEAK_NAME = String.raw`token|cookie|(?<![a-z])(?:pass|pwd?)|(?<=[a-z\d][_-])key|令牌`
const SECRET_NAME = `(?:${STRONG_NAME}|${WEAK_NAME})`
const QUOTED = String.raw`\\"[^"\n]{1,4000}"|"[^"\n]{1,4000}"|'[^'\n]{1,4000}'`
const QUOTED_OR_BARE = String.raw`${QUOTED}|[^\s"'\x60]+`

/** A part of an address that code fills in, or that a manual stands in for. */
const PLACEHOLDER = String.raw`(?:[$#]?\{[^\s{}]{0,80}\}|\{\{[^\s{}]{0,80}\}\}|\$\(?[A-Za-z_]\w{0,40}\)?|%(?:\(\w{1,40}\))?[sv]|%\w{1,40}%|<[\w-]{1,40}>|\*{3,20}|\[redacted\])`

/** What leads up to the key in the address of a push or chat service. */
const PUSH_ADDRESS = [
  String.raw`\/bot(?=\d{5,12}(?::|%3A))`, // Telegram
  String.raw`\/(?:web)?hook(?:s|b2)?\/(?<=:\/\/[^\s"'\x60]{1,200})(?=[\w@/-]{0,80}\d)(?=[\w@/-]{20})`, // Feishu, Discord, Teams, Mattermost
  String.raw`\b(?:hooks\.slack\.com\/[a-z]{1,12}|hooks\.zapier\.com\/hooks\/catch|maker\.ifttt\.com\/[\w/-]{1,80}?\/key|qmsg\.zendee\.cn\/[a-z]{1,8})\/`,
  String.raw`\b(?:api\.day\.app|ntfy\.sh|(?:sctapi|sc)\.ftqq\.com|push\.ft07\.com\/send|hc-ping\.com|api\.pushcut\.io|xizhi\.qqoq\.net|iyuu\.cn)\/(?!docs\b)`,
].join('|')

/** Secrets known by what precedes them. Group 1 stays and group 2 goes. */
const INTRODUCED = [
  new RegExp(String.raw`(${PUSH_ADDRESS})(\w[\w:%@./-]{5,})`, 'gi'),
  // As in the addresses of WeCom, DingTalk, Gotify and Google Chat.
  /([?&](?:amp;)?(?:\w{0,12}(?:key|token)|sig|sign|signature)=)((?=[\w%.~+/=-]{0,80}\d)[\w%.~+/=-]{12,})/gi,
  /(\bBearer[ \t]{1,8})((?=[a-z]{0,40}[\dA-Z])[\w.~+/=-]{12,})/g,
  /(\bauthorization["']?[ \t]{0,8}[:=][ \t]{0,8}["']?(?:basic|bearer|token)[ \t]{1,8})([\w.~+/=-]{6,})/gi,
  new RegExp(String.raw`(:\/\/[^\s:/@]{0,200}:)(?!${PLACEHOLDER}@)([^\s/]{1,200}(?=@))`, 'g'),
  /(\bcurl\b[^\n]{0,400}?[ \t](?:-u|--user)[ \t=]{1,8}["']?[^\s:]{1,100}:)([^\s"']+)/g,
  /(\b(?:mysql\w{0,8}|mariadb|sshpass)\b[^\n]{0,200}?[ \t]-p(?:(?<=sshpass -p) )?["']?)([^\s"']+)/g,
  /(\b(?:login|mongo\w{0,8})\b[^\n|;&]{0,200}?[ \t]-p[ \t]{1,8}["']?|\bredis-cli\b[^\n|;&]{0,200}?[ \t]-a[ \t]{1,8}["']?|\b(?:un)?zip\b[^\n|;&]{0,200}?[ \t]-P[ \t]{1,8}["']?|-pass(?:in|out)?[ \t]{1,8}["']?pass:)([^\s"'$-][^\s"']*)/g,
  new RegExp(
    String.raw`(\b(?:echo|printf)[ \t]{1,8}(?:-n[ \t]{1,8})?)(${QUOTED}|[^\s"'|]{1,200})(?=[ \t]{0,8}\|[^\n|]{0,200}?(?:\bsudo[ \t]{1,8}-k?S|--password-stdin|--with-token|chpasswd))`,
    'g',
  ),
  /(\b(?:password|identified[ \t]{1,8}by)[ \t]{1,8})('[^'\n]{1,200}')/gi,
  // `aws configure set NAME VALUE` and its like.
  new RegExp(
    String.raw`(\bsetx?[ \t]{1,8}[\w./:@-]{0,80}(?:${STRONG_NAME}|token)[ \t]{1,8})(${QUOTED}|(?=[a-z]{0,40}[^a-z\s.,])[^\s"'\x60=]{6,})`,
    'gi',
  ),
  // In a sentence, only a value with a digit or a sign is told from the words that could follow.
  /((?:密码|密钥|口令|令牌)(?:是|为|改成|改为|设为)[ \t：:]{0,4}|\b(?:password|passphrase|api key|token) is:?[ \t]{1,4})((?=[!-~]{0,40}[\d@#%&*])[!-~]{5,})/gi,
  new RegExp(
    String.raw`((?<![\w-])--?[\w-]{0,30}(?:${STRONG_NAME}|token|(?<![a-z])pass)[ \t]{1,8})((?![-$<=:])(?:${QUOTED_OR_BARE}))`,
    'gi',
  ),
]

/** What stands between a name and its value, in the notations of configuration files and of code. */
const SEPARATOR = [
  String.raw`[ \t]{0,4}:[ \t]{0,4}&?str(?:ing)?[ \t]{0,4}=(?!=)`, // password: string =
  String.raw`\\?["']?\]?[ \t]{0,40}(?:[:：]=?|=>?)(?![=:])(?![ \t]{0,4}&?str(?:ing)?[ \t]{0,4}=)`,
  String.raw`["'],(?=[ \t]{0,4}(?:${QUOTED})[ \t]{0,4}\))`, // define("PASSWORD", "…")
  String.raw`["']?(?:\n[ \t+-]{1,40}value:|[ \t]{1,4}value=)`, // a name and a value, as in Kubernetes and .NET
].join('|')

/** Groups: all before the value, the name's telling word, what follows that word in the name, the value. */
const ASSIGNMENT = new RegExp(
  String.raw`((${SECRET_NAME})((?:[_-][a-z\d]{1,16}){0,3}|\d{1,2})(?:${SEPARATOR})[ \t]{0,40}(?:\n[ \t+-]{1,40}(?=["']))?)(${QUOTED_OR_BARE})`,
  'gi',
)
const XML_ELEMENT = new RegExp(
  String.raw`(<[\w:.-]{0,30}(?:${STRONG_NAME}|token)>)[^<\n]{1,4000}(?=</)`,
  'gi',
)
/** In YAML and INI files, a password runs to the end of its line. */
const PASSPHRASE =
  /^([ \t+-]{0,40}[\w.-]{0,40}pass(?:word|wd|phrase)[ \t]{0,8}[:=][ \t]{0,8})\[redacted\](?: [\p{L}\p{N}]+)+$/gimu

/** A YAML value that is the indented lines below its name. */
const YAML_BLOCK = new RegExp(
  String.raw`^(([ \t]{0,40})[\w.-]{0,40}(?:${STRONG_NAME}|token):[ \t]{1,8}[|>][+-]?\n\2[ \t]{1,40})(\S.*(?:\n\2[ \t].*)*)`,
  'gim',
)

const IS_STRONG = new RegExp(`^(?:${STRONG_NAME})$`, 'i')
/** As in "WiFi密码" and "Password (new)", but not a task such as "Reset password". */
const SECRET_LABEL = new RegExp(
  String.raw`^(?!reset|change|forgot|修改|重置|忘记|找回)(?:[\w-]{0,20}[ _-]|[\w -]{0,12}\p{sc=Han}{0,6}(?=\p{sc=Han}))?` +
    String.raw`(?:${STRONG_NAME}|(?:api|access|secret|private) key|(?:api|access|auth|bot)[ _-]token|pwd|passcode|pin(?: code|码)?)` +
    String.raw`(?: ?\d| ?[(（][^()（）]{0,20}[)）])?[:：*]?$`,
  'iu',
)
/** Endings that make a name one about a secret, as in `password_min_length`. */
const DESCRIBING_SUFFIX =
  /[_-](?:length|len|min|max|limit|count|size|file|path|dir|url|uri|name|label|hint|field|type|mode|policy|env|ttl|timeout|lifetime|expiry|enabled|required|reset|error|placeholder)(?:$|[_-])/i

/** What stands right of `password =` in source code rather than in a configuration file. */
const CODE_VALUE =
  /^(?:(?:string|str|number|int|boolean|bool|null|nil|none|undefined|true|false|await|new)\b[,;)]*$|[[{(<]|[|>][+-]?$|\$[{(]|\$[A-Z_]+$|[a-z_$][\w$.?]{0,80}[([]|[a-z_$]{1,40}(?:\.[a-z_$]{1,40})+[,;)]*$|[a-z_$]{1,60}[,;)]+$)/i

const FILLED_IN = new RegExp(String.raw`^(?:\\?["'])?${PLACEHOLDER}(?:\\?["'])?[,;)]*$`)
/** In a program, a value without quotes is no text of its own. One with a digit may still be a pasted secret. */
const EXPRESSION = /^(?:[!*&@:~+-]*[A-Za-z_$][A-Za-z_$]*(?:$|[^\w$@#%-])|-?\d{1,3}[,;)]*$|[/!)}\]])/
/** The start of a line, up to a place that is in neither a string nor a comment. */
const ONLY_CODE = /^(?![ \t+-]*\*)(?:"[^"]*"|'[^']*'|\/(?![/*])|[^"'`#/])*$/
const CODE_LINE_MAX_CHARS = 300

const SECRET_VARIABLE = /(?:KEY|TOKEN|SECRET|PASSWORD)$/i
const ownSecrets = Object.entries(process.env).flatMap(([name, value = '']) =>
  SECRET_VARIABLE.test(name) && value.length >= 12 ? [value] : [],
)

const ADDRESS_TEMPLATE = new RegExp(String.raw`:\/\/[^\s:/@]{0,200}:${PLACEHOLDER}@`)

/** Whether an address has only a placeholder where its password would be. */
export const isAddressTemplate = (text: string): boolean => ADDRESS_TEMPLATE.test(text)

/** Whether a whole text, such as a column's header, is the name of a secret. */
export const isSecretName = (text: string): boolean => SECRET_LABEL.test(text.trim())

/** The mask for a stretch of text. It keeps the line count, so that line numbers in a diff stay true. */
export function maskFor(secret: string): string {
  return MASK + '\n'.repeat(secret.split('\n').length - 1)
}

function maskValue(value: string): string {
  const quote = /^\\?["']/.exec(value)?.[0] ?? ''
  return quote + MASK + quote
}

function holdsSecret(name: string, suffix: string, value: string): boolean {
  if (CODE_VALUE.test(value) || FILLED_IN.test(value) || value === name || DESCRIBING_SUFFIX.test(suffix))
    return false
  const isVariable = name !== name.toLowerCase() && name === name.toUpperCase()
  if (IS_STRONG.test(name) || (isVariable && /^(?:PASS|PWD?)$/.test(name) && !value.startsWith('/')))
    return true
  const bare = value.replace(/^\\?["']|\\?["']$/g, '')
  const looksRandom = bare.length >= 6 && /\d/.test(bare) && /[a-z]/i.test(bare)
  return (
    looksRandom ||
    (bare.length >= 16 && (isVariable || /^[a-z]+$/i.test(bare))) ||
    (isVariable && name === 'TOKEN' && !/^\d{1,7}$/.test(bare))
  )
}

/** Whether the value that starts at `start` is a variable, a call or the like. */
function isExpression(text: string, start: number, value: string): boolean {
  const before = text.slice(Math.max(start - CODE_LINE_MAX_CHARS, 0), start)
  const line = before.slice(before.lastIndexOf('\n') + 1)
  // A name in capitals, with no space before its value, is a line of a .env file inside a long string.
  return EXPRESSION.test(value) && ONLY_CODE.test(line) && !/^[ \t+-]*(?:export )?[A-Z_\d]+=$/.test(line)
}

export interface MaskOptions {
  /** The text is a program, or a diff of one. */
  isCode?: boolean | undefined
  /** The text is a shell command, where what follows a leading `PASSWORD=…` is the program. */
  isCommand?: boolean | undefined
}

/** Hides the common kinds of secret, at once and without loading anything. `redact` finds more. */
export function maskSecrets(text: string, { isCode, isCommand }: MaskOptions = {}): string {
  let masked = text.replace(PRIVATE_KEY, maskFor).replace(PREFIXED_KEY, MASK)
  for (const secret of ownSecrets) masked = masked.replaceAll(secret, maskFor)
  for (const pattern of INTRODUCED) {
    masked = masked.replace(pattern, (_match, lead: string, value: string) => lead + maskValue(value))
  }
  return masked
    .replace(YAML_BLOCK, (_match, lead: string, _indent: string, value: string) => lead + maskFor(value))
    .replace(
      ASSIGNMENT,
      (match, lead: string, name: string, suffix: string, value: string, at: number, whole: string) =>
        holdsSecret(name, suffix, value) && !(isCode && isExpression(whole, at + lead.length, value))
          ? lead + maskValue(value)
          : match,
    )
    .replace(XML_ELEMENT, `$1${MASK}`)
    .replace(PASSPHRASE, (match, lead: string, at: number) =>
      isCommand && at === 0 && /^\w+=$/.test(lead) ? match : lead + MASK,
    )
}
