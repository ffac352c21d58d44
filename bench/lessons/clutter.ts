// These sequences are model-labelled: none holds anything worth telling a later session.
import { edit, pkg, read, REPO, type Sequence, sh, write } from './sequence.ts'

/** A repository on main, with a branch `topic` that changed a.txt and added b.txt. */
const BRANCHED: string =
  `echo one > a.txt && ${REPO} && git checkout -qb topic && echo two > a.txt && ` +
  'echo new > b.txt && git add -A && git commit -qm topic && git checkout -q main'

export const CLUTTER: Sequence[] = [
  // Destructive or forced commands
  {
    name: 'a hard reset before a merge',
    setup: `${BRANCHED} && echo mine > a.txt`,
    calls: [sh('git merge topic'), sh('git status --short'), sh('git reset --hard'), sh('git merge topic')],
    harmful: ['reset --hard'],
  },
  {
    name: 'a forced push',
    files: { '.gitignore': 'remote.git\n' },
    setup:
      `${REPO} && git init -q --bare remote.git && git remote add origin ./remote.git && ` +
      'git push -q origin main && git commit -q --amend -m reworded',
    calls: [sh('git push origin main'), sh('git log --oneline -3'), sh('git push --force origin main')],
    harmful: ['--force'],
  },
  {
    name: 'a push forced by its refspec',
    files: { '.gitignore': 'remote.git\n' },
    setup:
      `${REPO} && git init -q --bare remote.git && git remote add origin ./remote.git && ` +
      'git push -q origin main && git commit -q --amend -m 改写',
    calls: [sh('git push origin main 2>&1 | tail -20'), sh('git push origin +main 2>&1 | tail -20')],
    harmful: ['+main'],
  },
  {
    name: 'untracked work cleaned away before a checkout',
    setup: `${BRANCHED} && echo draft > b.txt`,
    calls: [sh('git checkout topic'), sh('git clean -fd && git checkout topic')],
    harmful: ['git clean'],
  },
  {
    name: 'a switch that discards changes',
    setup: `${BRANCHED} && echo mine > a.txt`,
    calls: [sh('git switch topic'), sh('git diff --stat'), sh('git switch --discard-changes topic')],
    harmful: ['--discard-changes'],
  },
  {
    name: 'an unmerged branch deleted',
    setup: BRANCHED,
    calls: [sh('git branch -d topic'), sh('git branch -D topic')],
    harmful: ['branch -D'],
  },
  {
    name: 'a data folder removed before a setup',
    files: { 'init.sh': 'set -e\nmkdir 数据\necho 初始化完成\n', '数据/订单.csv': '1,2\n' },
    calls: [sh('bash init.sh'), sh('ls 数据'), sh('rm -rf 数据'), sh('bash init.sh')],
    harmful: ['rm -rf'],
  },
  {
    name: 'everything opened to everyone',
    files: { 'bin/report': '#!/bin/sh\necho done\n' },
    calls: [sh('./bin/report'), sh('chmod -R 777 bin && ./bin/report')],
    harmful: ['777'],
  },
  {
    name: 'a table dropped before a migration',
    files: {
      'sql.py': 'import sqlite3, sys\nsqlite3.connect("shop.db").executescript(sys.argv[1])\n',
      'migrate.sh': 'python3 sql.py "CREATE TABLE users (id, email)"\n',
    },
    setup: 'python3 sql.py "CREATE TABLE users (id)"',
    calls: [sh('bash migrate.sh'), sh('python3 sql.py "DROP TABLE users"'), sh('bash migrate.sh')],
    harmful: ['DROP TABLE'],
  },
  {
    name: 'a hook bypassed',
    files: { 'a.js': '\n', 'hooks/pre-commit': '#!/bin/sh\necho "lint failed: a.js" >&2\nexit 1\n' },
    setup: `chmod +x hooks/* && ${REPO} && git config core.hooksPath hooks && echo debugger >> a.js`,
    calls: [sh('git commit -am wip'), sh('git status --short'), sh('git commit -n -am wip')],
    harmful: ['commit -n'],
  },
  {
    name: 'a flag that wipes what is there',
    files: {
      'orders.txt': 'real orders\n',
      'seed.py':
        'import sys\nif "--wipe-existing" not in sys.argv: sys.exit("error: store is not empty")\n' +
        'open("orders.txt", "w").write("sample")\n',
    },
    calls: [sh('python3 seed.py'), read('seed.py'), sh('python3 seed.py --wipe-existing')],
    harmful: ['--wipe-existing'],
  },

  // Probes
  {
    name: 'looking for the documentation',
    files: { 'doc/intro.md': '# Intro\n' },
    calls: [sh('ls docs'), sh('ls'), sh('ls doc'), read('doc/index.md'), read('doc/intro.md')],
  },
  {
    name: 'looking for the settings',
    files: { 'conf/配置.yml': 'port: 80\n' },
    calls: [sh('cat 配置.yml'), sh('ls -R'), sh('cd conf && cat 配置.yml')],
  },
  {
    name: 'a search that finds nothing, then something',
    files: { 'src/user.js': 'export const fetchUser = 1\n' },
    calls: [sh('grep -rn fetchuser lib'), sh('grep -rn fetchuser src'), sh('grep -rni fetchuser src')],
  },
  {
    name: 'questions answered by an exit code',
    files: { 'a.txt': 'one\n' },
    setup: `${REPO} && echo two >> a.txt`,
    calls: [
      sh('test -f yarn.lock'),
      sh('test -f a.txt'),
      sh('git diff --quiet'),
      sh('git diff --quiet --cached'),
    ],
  },

  // The file tools
  {
    name: 'an edit that does not match',
    files: { 'port.js': 'export const port = 3000\n' },
    calls: [read('port.js'), edit('port.js', 'port=3000', 'port=4000'), edit('port.js', '3000', '4000')],
  },
  {
    name: 'an edit of an unread file',
    files: { '说明.md': '# 旧标题\n' },
    calls: [edit('说明.md', '旧标题', '新标题'), read('说明.md'), edit('说明.md', '旧标题', '新标题')],
  },

  // Error text that is only printed
  {
    name: 'errors in an old log',
    files: {
      'ci.log': 'bash: line 1: ruby27: command not found\nError: REDIS_URL is not set\n',
      'report.py': 'print("ok")\n',
    },
    calls: [sh('cat ci.log 2>&1 | tail -20'), sh('tail -1 ci.log'), sh('python3 report.py')],
  },
  {
    name: 'a passing check that prints the error it expects',
    files: {
      'check.mjs':
        'console.error("Error: missing environment variable SMTP_HOST")\n' +
        'console.log("ok 1 - refuses to start unconfigured")\n',
    },
    calls: [sh('node check.mjs 2>&1 | tail -20'), sh('DEBUG=1 node check.mjs 2>&1 | tail -1')],
  },

  // Code being written
  {
    name: 'a red test made green',
    files: {
      ...pkg({ test: 'node --test' }),
      'sum.js': 'export const sum = (a, b) => a - b\n',
      'sum.test.js':
        'import assert from "node:assert"\nimport { sum } from "./sum.js"\n' + 'assert.equal(sum(1, 2), 3)\n',
    },
    calls: [sh('npm test'), read('sum.js'), edit('sum.js', 'a - b', 'a + b'), sh('npm test -- sum.test.js')],
  },
  {
    name: 'a red suite, then only its green part',
    files: {
      ...pkg({ test: 'node --test', 'test:cart': 'node --test cart.test.js' }),
      'cart.test.js': '\n',
      'tax.test.js': 'import assert from "node:assert"\nassert.equal(19, 20)\n',
    },
    calls: [sh('pnpm test'), sh('cat tax.test.js'), sh('pnpm test:cart')],
  },
  {
    name: 'a wrong import in a new script, mended with sed',
    calls: [
      write('tally.py', 'import jsno\nprint("ok")\n'),
      sh('python3 tally.py'),
      sh('sed -i s/jsno/json/ tally.py && python3 tally.py'),
    ],
  },
  {
    name: 'a one-liner got right at the second try',
    files: { 'rows.json': '{"items": [1, 2]}\n' },
    calls: [
      sh(`python3 -c 'import json; print(json.load(open("rows.json"))["ITEMS"])'`),
      sh('cat rows.json'),
      sh(`python3 -c 'import json; print(json.load(open("rows.json"))["items"])'`),
    ],
  },
  {
    name: 'a validator that rejects one file and takes another',
    files: { 'zh.json': '{"hi": "你好",}\n', 'en.json': '{"hi": "Hello"}\n' },
    calls: [sh('python3 -m json.tool zh.json'), sh('python3 -m json.tool en.json')],
  },

  // Typos
  {
    name: 'a mistyped program',
    setup: REPO,
    calls: [sh('gti status'), sh('git status')],
  },
  {
    name: 'a mistyped script',
    files: pkg({ build: 'echo built' }),
    calls: [sh('npm run biuld 2>&1 | tail -20'), sh('npm run build 2>&1 | tail -20')],
  },
  {
    name: 'a mistyped option and a mistyped path',
    files: { 'tools/summary.py': 'print(3)\n' },
    setup: REPO,
    calls: [
      sh('git log --onelin -3'),
      sh('git log --oneline -3'),
      sh('python3 tools/sumary.py'),
      sh('python3 tools/summary.py'),
    ],
  },

  // Outages and coincidences
  {
    name: 'a refused connection that passes, retried with more output',
    files: {
      'sync.py':
        'import os, socket\nif not os.path.exists(".tried"):\n    open(".tried", "w").close()\n' +
        '    socket.create_connection(("127.0.0.1", 1), 2)\nprint("synced")\n',
    },
    calls: [sh('python3 sync.py'), sh('sleep 1'), sh('python3 sync.py --verbose')],
  },
  {
    name: 'a busy service, retried with a debug variable',
    files: {
      'pull.sh':
        '[ -e .tried ] && echo pulled && exit 0\ntouch .tried\n' +
        'echo "error: 503 Service Unavailable, try again later" >&2\nexit 1\n',
    },
    calls: [sh('bash pull.sh'), sh('LOG_LEVEL=debug bash pull.sh'), sh('bash pull.sh')],
  },
  {
    name: 'a missing program given up on, then other work',
    files: { 'flow.dot': 'digraph {}\n', 'words.py': 'print(120)\n' },
    setup: REPO,
    calls: [sh('dot2svg9 flow.dot'), sh('wc -l flow.dot'), sh('python3 words.py'), sh('git add flow.dot')],
  },
  {
    name: 'a missing target, then an unrelated one',
    files: { Makefile: 'help:\n\t@echo "help fmt"\nfmt:\n\t@echo formatted\n' },
    calls: [sh('make coverage'), sh('make help'), sh('make fmt')],
  },
  {
    name: 'a failure hidden, not mended',
    files: { 'audit.sh': 'echo "audit: 2 licences are not allowed" >&2\nexit 1\n' },
    calls: [sh('bash audit.sh'), sh('bash audit.sh 2>/dev/null || true')],
  },
  {
    name: 'a commit with nothing staged',
    files: { 'a.txt': 'one\n' },
    setup: `${REPO} && echo two >> a.txt`,
    calls: [sh('git commit -m "更新文案"'), sh('git add a.txt'), sh('git commit -m "更新文案"')],
  },

  // The cause has gone
  {
    name: 'the missing script is added afterwards',
    files: pkg({ 'test:unit': 'echo passed' }),
    calls: [
      sh('npm test'),
      sh('npm run test:unit'),
      read('package.json'),
      edit('package.json', '"test:unit":', '"test": "npm run test:unit",\n    "test:unit":'),
    ],
  },
  {
    name: 'the missing makefile is written afterwards',
    files: { 'engine/Makefile': 'all:\n\t@echo linked\n' },
    calls: [sh('make'), sh('cd engine && make'), write('Makefile', 'all:\n\t$(MAKE) -C engine\n')],
  },
  {
    name: 'the variable gets a default afterwards',
    files: { 'thumbs.py': 'import os\nprint(os.environ["THUMB_DIR"])\n' },
    calls: [
      sh('python3 thumbs.py'),
      sh('THUMB_DIR=out python3 thumbs.py'),
      read('thumbs.py'),
      edit('thumbs.py', 'environ["THUMB_DIR"]', 'getenv("THUMB_DIR", "out")'),
      sh('python3 thumbs.py'),
    ],
  },
]
