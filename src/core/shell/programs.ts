// What well-known programs are for.

/** From the most telling to the least: `cd app && npm test | tail` is a test run. */
export const PURPOSES = [
  'test',
  'build',
  'lint',
  'format',
  'serve',
  'script',
  'install',
  'push',
  'commit',
  'pull',
  'git',
  'download',
  'other',
  'write',
  'files',
  'stop',
  'search',
  'find',
  'history',
  'read',
  'list',
  'inspect',
  'wait',
  'nothing',
] as const

export type Purpose = (typeof PURPOSES)[number]

export const BY_PROGRAM: [RegExp, Purpose][] = [
  [
    /^(?:pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|ctest|bats|invoke-pester|nose2|karma|cypress|tap|uvu|jasmine|c8|nyc)$/,
    'test',
  ],
  [
    /^(?:gcc|g\+\+|clang\+?\+?|cc|javac|rustc|cmake|ninja|msbuild|webpack|rollup|esbuild|(?:pdf|xe)latex)$/,
    'build',
  ],
  [
    /^(?:tsc|vue-tsc|eslint|oxlint|biome|stylelint|ruff|flake8|pylint|mypy|pyright|shellcheck|golangci-lint)$/,
    'lint',
  ],
  [/^(?:prettier|black|isort|gofmt|rustfmt|clang-format)$/, 'format'],
  [/^(?:uvicorn|gunicorn|nodemon|http-server|http\.server|serve|nginx|streamlit)$/, 'serve'],
  [/^(?:install-module|install-package|venv|virtualenv)$/, 'install'],
  [/^(?:curl|wget|invoke-webrequest|invoke-restmethod|iwr|irm)$/, 'download'],
  [/^(?:tee|set-content|add-content|out-file)$/, 'write'],
  [
    /^(?:cp|mv|rm|mkdir|rmdir|touch|ln|chmod|chown|tar|zip|unzip|del|copy|move|(?:copy|move|remove|new|rename)-item|(?:expand|compress)-archive)$/,
    'files',
  ],
  [/^(?:kill|pkill|killall|taskkill|stop-process)$/, 'stop'],
  [/^(?:[ef]?grep|rg|ag|ack|findstr|select-string|sls)$/, 'search'],
  [/^(?:find|fd|locate)$/, 'find'],
  [/^(?:cat|head|tail|less|more|nl|sed|awk|jq|wc|diff|cmp|get-content|gc|import-csv)$/, 'read'],
  [/^(?:ls|dir|tree|du|get-childitem|gci)$/, 'list'],
  [
    /^(?:which|where|whereis|type|test|\[|stat|file|pwd|ps|pgrep|lsof|netstat|ss|df|free|uname|whoami|id|date|env|printenv|command|(?:get|test|resolve)-\w+)$/,
    'inspect',
  ],
  [/^(?:sleep|wait|start-sleep)$/, 'wait'],
  [
    /^(?:|:|\.|\$.*|cd|pushd|popd|export|set|source|true|false|exit|echo|printf|sort|uniq|cut|tr|if|else|set-location|write-\w+|\w+-object|format-\w+|out-\w+)$/,
    'nothing',
  ],
]

/** Programs whose first word says what to do. */
export const TASK_RUNNERS =
  /^(?:npm|pnpm|yarn|bun|deno|pip[\dx.]*|uv|poetry|pipenv|conda|mamba|cargo|go|make|just|mvnw?|gradlew?|dotnet|composer|bundle|gem|rake|rails|flutter|swift|vite|next|playwright|docker(?:-compose)?|apt(?:-get)?|dnf|yum|apk|brew|winget|choco|scoop|manage\.py)$/
export const BY_TASK: [RegExp, Purpose][] = [
  [/^(?:tests?|t|e2e|verify|nextest|coverage)\b/, 'test'],
  [/^(?:build|compile|package|assemble|all)\b/, 'build'],
  [/^(?:lint|check|typecheck|type-check|clippy|vet|analyze)\b/, 'lint'],
  [/^(?:fmt|format)\b/, 'format'],
  [/^(?:dev|start|serve|server|preview|up|runserver)\b/, 'serve'],
  [/^(?:install|i|ci|add|get|sync|restore|require|update|upgrade|venv)$/, 'install'],
  [/^(?:ls|list|show|view|info|ps|logs|freeze|outdated|why|version)$/, 'inspect'],
]
export const BY_GIT_WORD: [RegExp, Purpose][] = [
  [/^(?:status|diff|log|show|blame|branch|remote|rev-parse|ls-files)$/, 'history'],
  [/^grep$/, 'search'],
  [/^commit$/, 'commit'],
  [/^push$/, 'push'],
  [/^(?:pull|fetch|clone)$/, 'pull'],
]
export const INTERPRETERS =
  /^(?:python[\d.]*|py|node|tsx|ts-node|ruby|php|perl|rscript|java|bash|sh|zsh|pwsh|powershell)$/
