// Environment variables and passwords in commands and in what they print. A lesson keeps names, never values.

const ASSIGNMENT =
  /(?<=^|[\s;&|("']|\$env:)([A-Z][A-Z\d_]*|[a-z]+_\w+)(?:=|(?<=\$env:\w+) ?= ?)((?:"[^"]*"|'[^']*'|\$\([^)]*\)|[^\s;&|])*)/g
/** Settings of well-known tools, whose value is the whole point. */
const PUBLIC = /^(?:PORT|CI|TZ|LANG|LC_\w+|PATH|NODE_(?:ENV|OPTIONS|PATH)|PYTHON[A-Z\d]+)$/

/** To a program of no known kind, `-p` may give a password. A port or a path is none. */
const PASSWORD =
  /(?<!\b(?:mkdir|cp|tsc|cargo|pytest|git|npx|compose)\b[^|;&\n]{0,200})( -[pP] +)(?!\d{1,5}(?:[:\s]|$)|[-./~$[])(?:"[^"]*"|'[^']*'|[^\s;&|]+)/g

const NAME = String.raw`(?<![\w$])\$?['"\x60]?([A-Z][A-Z\d_]{2,63})(?!\w)['"\x60]?`
const VARIABLE = String.raw`(?:[Ee]nv(?:ironment)?(?:[ _]?[Vv]ar(?:iable)?s?)?|环境变量)`
const MISSING_VARIABLE = new RegExp(
  [
    String.raw`environ\[[^]*KeyError: ${NAME}`,
    String.raw`${NAME}: (?:unbound variable|parameter (?:null or )?not set|未绑定的变量)`,
    String.raw`${NAME} ?(?:${VARIABLE} ?)?(?:(?:is |was )?(?:not set|unset|missing|required|empty)|must be (?:set|defined|provided)|needs to be set|未设置|未配置|没有设置|不能为空)`,
    String.raw`${VARIABLE} ${NAME} (?:is )?(?:not |un)(?:defined|found)`,
    String.raw`(?:[Mm]issing|[Pp]lease (?:set|export)|缺少|请先?设置|未设置)(?: required| the)? ?(?:${VARIABLE}(?: not found)?[:：]? ?)?${NAME}`,
    String.raw`${VARIABLE} (?:not found|not set|missing)[:：] ?${NAME}`,
  ].join('|'),
)

export const missingVariableIn = (output: string): string | undefined =>
  MISSING_VARIABLE.exec(output)?.slice(1).find(Boolean)

export const variablesIn = (command: string): string[] =>
  [...command.matchAll(ASSIGNMENT)].flatMap(([, name]) => name ?? [])

export const isPublic = (name: string): boolean => PUBLIC.test(name)

export const withoutValues = (command: string): string =>
  command
    .replace(ASSIGNMENT, (whole, name: string) => (isPublic(name) ? whole : `${name}=…`))
    .replace(PASSWORD, '$1…')
