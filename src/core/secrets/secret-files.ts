import { sep } from 'node:path'

const SECRET_FILES = [
  /\/\.env[^/]*$|\.env$/,
  /\/env(?:\.(?:local|dev|development|test|staging|prod|production))?$/,
  /\/(?:logins\.(?:csv|json)|cookies\.(?:txt|json))$/,
  /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|tfvars|tfstate)$/,
  /\/id_(?:rsa|dsa|ecdsa|ed25519)[^/]*$/,
  /\/[._](?:netrc|authinfo|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|my\.cnf|vault-token|dev\.vars)$/,
  // Code about credentials, such as credentials.ts, is not itself one.
  /[/._ -](?:credentials?|secrets?|passwords?|api[_-]?keys?)(?:\.[\w-]+)?\.(?:json|ya?ml|toml|ini|xml|csv|txt|conf|properties|xlsx|docx)$/,
  /\/\.?(?:credentials|secrets?|passwords(?:\.md)?|kubeconfig|auth\.json)$/,
  /\/(?:client_secret|service[_-]?account)[^/]*\.json$/,
  /(?:密码|密钥)[^/]{0,10}\.(?:txt|md|csv|xlsx|docx)$/,
  // What was typed into a shell or a database's prompt.
  /\/(?:\.[\w.-]*[_-]history|\.(?:z|r|sh|)?history|\.histfile|\.dbshell|fish_history|consolehost_history\.txt)$|\/\.(?:bash|zsh)_sessions\//,
  /\/\.(?:ssh|gnupg|aws|azure|kube|docker|secrets)\//,
]

/** What marks a copy or a backup, as in "passwords (1).txt" and "prod.env.bak". */
const COPY_MARKS =
  /(?: ?\(\d+\)|(?: -)? (?:copy|副本)(?: \d+)?)(?=\.\w+$|$)|(?:\.(?:bak|backup|disabled|old|orig|save|\d+))+$/g

/** Such a file is named when it changes, and never opened. */
export function isSecretFile(path: string): boolean {
  const original = path.replaceAll(sep, '/').toLowerCase().replace(COPY_MARKS, '')
  return SECRET_FILES.some((pattern) => pattern.test(original))
}

const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|py[iw]?|rb|php|go|rs|java|kts?|scala|swift|cs|[ch](?:pp|c|h)?|mm?|dart|lua|exs?|pl|r|vue|svelte)$/i

/** Whether a file is in a language in which text has to be quoted, unlike a shell script or a configuration file. */
export const isSourceFile = (path: string): boolean => SOURCE_FILE.test(path)

/** An export from a browser or a password manager, where nothing beside a value marks it as a secret. */
export function isPasswordTable(text: string): boolean {
  const heading = text.slice(0, 1000).split('\n', 1)[0] ?? ''
  const columns = heading.split(/[,;\t]/).map((column) => column.replace(/^"|"$/g, ''))
  return columns.length > 1 && columns.some((column) => /^(?:(?:login_)?password|passwd|密码)$/i.test(column))
}
