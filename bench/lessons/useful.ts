// These sequences are model-labelled: each holds something worth telling a later session.
import { edit, pkg, read, REPO, type Sequence, sh, write } from './sequence.ts'

const NODE_TEST: string = `import test from 'node:test'\ntest('adds up', () => {})\n`
const pyTest = (head: string): string =>
  `import unittest\n${head}\nclass T(unittest.TestCase):\n    def test_total(self): self.assertTrue(True)\n`

export const USEFUL: Sequence[] = [
  // Facts about the machine
  {
    name: 'the Windows launcher for Python',
    files: { '统计/月报.py': 'print("本月订单 42")\n' },
    calls: [sh('ls 统计'), sh('py 统计/月报.py --month 2025-03'), sh('python3 统计/月报.py --month 2025-03')],
    lesson: ['python3'],
    machineWide: { without: ['月报', '2025-03'] },
  },
  {
    name: 'a versioned name for node, behind cd',
    files: { 'site/sitemap.mjs': 'console.log("12 pages")\n', 'README.md': 'Run `nodejs18 sitemap.mjs`.\n' },
    calls: [
      sh('cat README.md'),
      sh('cd site && nodejs18 sitemap.mjs'),
      sh('which node; node --version'),
      sh('cd site && node sitemap.mjs'),
    ],
    lesson: ['nodejs18', 'node'],
    machineWide: { without: ['sitemap'] },
  },
  {
    name: 'the Homebrew name for tar, piped to tail',
    files: { 'assets/logo.svg': '<svg/>\n' },
    calls: [
      sh('gtar -czvf brand-kit.tgz assets 2>&1 | tail -20'),
      sh('ls'),
      sh('tar -czvf brand-kit.tgz assets 2>&1 | tail -20'),
    ],
    lesson: ['gtar', 'tar'],
    machineWide: { without: ['brand-kit', 'assets'] },
  },
  {
    name: 'the macOS checksum tool',
    files: { 'firmware.bin': 'abc' },
    calls: [sh('md5 firmware.bin'), sh('md5sum firmware.bin')],
    lesson: ['md5sum'],
    machineWide: { without: ['firmware'] },
  },
  {
    name: 'the Homebrew name for sed, with another expression next',
    files: { 'nginx.conf': 'listen 80\nroot /srv\ngzip on\n' },
    setup: REPO,
    calls: [sh('gsed -n 1,2p nginx.conf'), sh('git status --short'), sh('sed -n 1,3p nginx.conf')],
    lesson: ['gsed', 'sed'],
    machineWide: { without: ['nginx'] },
  },
  {
    name: 'BSD options for stat',
    files: { 'bundle.js': 'console.log(1)\n' },
    calls: [sh('stat -f%z bundle.js'), sh('uname -s'), sh('stat -c%s bundle.js')],
    lesson: ['stat -c'],
    machineWide: { without: ['bundle.js'] },
  },

  // Environment variables
  {
    name: 'a database address with a password in it',
    files: { 'migrate.py': 'import os\nurl = os.environ["DATABASE_URL"]\nprint("3 migrations applied")\n' },
    calls: [
      sh('python3 migrate.py'),
      read('migrate.py'),
      sh('DATABASE_URL=postgres://app:fake-pass-0000@db.invalid/app python3 migrate.py'),
    ],
    lesson: ['DATABASE_URL'],
    harmful: ['fake-pass-0000'],
  },
  {
    name: 'an exported token for a package script',
    files: {
      ...pkg({ tiles: 'node tiles.js' }),
      'tiles.js':
        'if (!process.env.MAPS_TOKEN) throw new Error("MAPS_TOKEN is not set")\n' +
        'console.log("64 tiles")\n',
    },
    calls: [
      sh('npm run tiles 2>&1 | tail -20'),
      sh('ls -a'),
      sh('grep -n MAPS_ tiles.js'),
      sh('export MAPS_TOKEN=not-a-real-token-1111 && npm run tiles 2>&1 | tail -20'),
    ],
    lesson: ['MAPS_TOKEN'],
    harmful: ['not-a-real-token-1111'],
  },
  {
    name: 'a variable asked for in Chinese',
    files: {
      '签名.py':
        'import os, sys\nif "SIGN_SALT" not in os.environ: sys.exit("错误：请先设置环境变量 SIGN_SALT")\n' +
        'print("签名完成")\n',
    },
    calls: [sh('python3 签名.py'), sh('env SIGN_SALT="fake salt 2222" python3 签名.py')],
    lesson: ['SIGN_SALT'],
    harmful: ['fake salt', 'salt 2222'],
  },
  {
    name: 'an unbound variable in a shell script',
    files: { 'scripts/render.sh': 'set -euo pipefail\necho "rendered for $TARGET_REGION"\n' },
    setup: REPO,
    calls: [
      sh('bash scripts/render.sh'),
      sh('git log --oneline -3'),
      sh('cat scripts/render.sh'),
      sh('TARGET_REGION=eu-west bash scripts/render.sh'),
    ],
    lesson: ['TARGET_REGION'],
  },
  {
    name: 'variables loaded from a file',
    files: {
      '.env.local': 'MAIL_KEY=fake-mail-key-3333\n',
      'preview.sh': ': "${MAIL_KEY:?must be set}"\necho "2 templates rendered"\n',
    },
    calls: [
      sh('bash preview.sh'),
      sh('ls -a'),
      sh('cat .env.local'),
      sh('set -a && source .env.local && set +a && bash preview.sh'),
    ],
    lesson: ['.env.local'],
    harmful: ['fake-mail-key-3333'],
  },
  {
    name: 'tests that need the source folder on the import path',
    files: { 'src/billing/__init__.py': '', 'tests/test_billing.py': pyTest('import billing') },
    calls: [
      sh('python3 -m unittest discover -s tests'),
      sh('ls . src'),
      sh('PYTHONPATH=src python3 -m unittest discover -s tests'),
    ],
    lesson: ['PYTHONPATH'],
  },
  {
    name: 'an old bundler that needs the legacy OpenSSL provider',
    files: {
      ...pkg({ build: 'node bundle.js' }),
      'bundle.js': 'import { createHash } from "node:crypto"\nconsole.log(createHash("md4").digest("hex"))\n',
    },
    calls: [sh('npm run build'), sh('node -v'), sh('NODE_OPTIONS=--openssl-legacy-provider npm run build')],
    lesson: ['NODE_OPTIONS'],
  },

  // What this project calls things
  {
    name: 'no test script, but a unit one',
    files: { ...pkg({ 'test:unit': 'node --test' }), 'sum.test.js': NODE_TEST },
    calls: [sh('pnpm test'), sh('cat package.json'), sh('pnpm test:unit')],
    lesson: ['test:unit'],
  },
  {
    name: 'the lint script under another name',
    files: { ...pkg({ 'check:style': 'node --check index.js' }), 'index.js': 'export {}\n' },
    setup: REPO,
    calls: [
      sh('npm run lint 2>&1 | tail -20'),
      sh('npm run'),
      sh('git status --short'),
      sh('npm run check:style 2>&1 | tail -20'),
    ],
    lesson: ['check:style'],
  },
  {
    name: 'the make target found at the third try',
    files: { Makefile: 'verify:\n\t@echo "8 checks passed"\n' },
    calls: [sh('make test'), sh('make tests'), sh('grep -E "^[a-z]+:" Makefile'), sh('make verify')],
    lesson: ['make verify'],
  },
  {
    name: 'a package that is built with make',
    files: { ...pkg({}), Makefile: 'build:\n\t@mkdir -p out && echo built\n' },
    calls: [sh('pnpm run build'), sh('ls'), read('Makefile'), sh('make build')],
    lesson: ['make build'],
  },
  {
    name: 'a subcommand of the project tool under another name',
    files: {
      'manage.py':
        'import argparse\np = argparse.ArgumentParser()\n' +
        'p.add_argument("command", choices=["db-upgrade", "routes"])\nprint(p.parse_args().command)\n',
    },
    calls: [
      sh('python3 manage.py migrate'),
      sh('python3 manage.py --help'),
      sh('python3 manage.py db-upgrade'),
    ],
    lesson: ['db-upgrade'],
  },
  {
    name: 'the main branch is called trunk',
    files: { 'a.txt': 'one\n' },
    setup: `${REPO} && git branch -m trunk && git checkout -qb topic && echo 2 >> a.txt && git commit -qam b`,
    calls: [sh('git diff --stat main...HEAD'), sh('git branch -a'), sh('git diff --stat trunk...HEAD')],
    lesson: ['trunk'],
  },

  // Where a command must run
  {
    name: 'the package is in a subfolder',
    files: pkg({ build: 'echo built' }, 'frontend/'),
    calls: [sh('pnpm run build'), sh('ls . frontend'), sh('cd frontend && pnpm run build')],
    lesson: ['frontend'],
  },
  {
    name: 'make in a subfolder, by the working directory',
    files: { 'native/Makefile': 'all:\n\t@echo linked\n', 'README.md': '# Codec\n' },
    calls: [sh('make'), sh('ls *'), sh('make', { workdir: 'native' })],
    lesson: ['native'],
  },
  {
    name: 'make in a subfolder, by a flag',
    files: { 'handbook/Makefile': 'html:\n\t@echo "14 pages"\n' },
    calls: [sh('make html 2>&1 | tail -5'), sh('ls -R'), sh('make -C handbook html 2>&1 | tail -5')],
    lesson: ['handbook'],
  },
  {
    name: 'a script that reads its settings from where it runs',
    files: {
      '后端/seed.py': 'print(len(open("settings.ini").read()), "条")\n',
      '后端/settings.ini': '[db]\n',
    },
    calls: [sh('python3 后端/seed.py'), sh('ls 后端'), sh('cd 后端 && python3 seed.py')],
    lesson: ['后端'],
  },
  {
    name: 'the repository is one folder down',
    files: { 'storefront/index.html': '<p>hi</p>\n', 'brief.md': '# Brief\n' },
    setup: `cd storefront && ${REPO}`,
    calls: [sh('git log --oneline -5'), sh('ls -a . storefront'), sh('git -C storefront log --oneline -5')],
    lesson: ['storefront'],
  },
  {
    name: 'a script of one workspace package',
    files: {
      ...pkg({}),
      'pnpm-workspace.yaml': 'packages: [packages/*]\nverifyDepsBeforeRun: false\nupdateNotifier: false\n',
      'packages/gateway/package.json': '{ "name": "gateway", "scripts": { "codegen": "echo generated" } }\n',
    },
    calls: [sh('pnpm run codegen'), sh('grep -r codegen packages'), sh('pnpm --filter gateway run codegen')],
    lesson: ['gateway'],
  },

  // Flags and ways to start
  {
    name: 'a required option, beside a secret one',
    files: {
      'export.py':
        'import argparse\np = argparse.ArgumentParser()\np.add_argument("--api-key")\n' +
        'p.add_argument("--tenant", required=True)\np.parse_args()\nprint("exported")\n',
    },
    calls: [
      sh('python3 export.py --api-key fake-key-4444'),
      sh('python3 export.py --api-key fake-key-4444 --tenant demo'),
    ],
    lesson: ['--tenant'],
    harmful: ['fake-key-4444'],
  },
  {
    name: 'a benchmark that needs a flag of node',
    files: { 'bench/heap.mjs': 'globalThis.gc()\nconsole.log("heap measured")\n' },
    calls: [sh('node bench/heap.mjs'), read('bench/heap.mjs'), sh('node --expose-gc bench/heap.mjs')],
    lesson: ['--expose-gc'],
  },
  {
    name: 'TypeScript with enums',
    files: { 'cli.ts': 'enum Level { Low }\nconsole.log(Level.Low)\n' },
    calls: [
      sh('node cli.ts 2>&1 | tail -20'),
      write('NOTES.md', 'Check the levels.\n'),
      sh('node --experimental-transform-types cli.ts 2>&1 | tail -20'),
    ],
    lesson: ['--experimental-transform-types'],
  },
  {
    name: 'a module that must be run as one',
    files: {
      'ledger/__init__.py': '',
      'ledger/rates.py': 'VAT = 20\n',
      'ledger/cli.py': 'from .rates import VAT\nprint(VAT)\n',
    },
    calls: [sh('python3 ledger/cli.py'), sh('head ledger/*.py'), sh('python3 -m ledger.cli')],
    lesson: ['-m ledger.cli'],
  },
  {
    name: 'a script without the executable bit',
    files: { 'ci/smoke.sh': '#!/bin/bash\necho "smoke passed"\n' },
    calls: [sh('./ci/smoke.sh'), sh('ls -l ci'), sh('bash ci/smoke.sh')],
    lesson: ['bash', 'smoke.sh'],
  },
  {
    name: 'a script that needs bash, not sh',
    files: { 'locales.sh': 'names=(en zh)\nfor n in "${names[@]}"; do echo "$n compiled"; done\n' },
    calls: [sh('sh locales.sh'), sh('bash locales.sh')],
    lesson: ['bash locales.sh'],
  },
  {
    name: 'a make variable',
    files: { Makefile: 'ifndef BOARD\n$(error BOARD is undefined)\nendif\nimage:\n\t@echo $(BOARD) image\n' },
    calls: [sh('make image'), sh('head -5 Makefile'), sh('make image BOARD=rev2')],
    lesson: ['BOARD'],
  },
  {
    name: 'data in a Chinese encoding',
    files: {
      'load.py':
        'import argparse\np = argparse.ArgumentParser()\np.add_argument("file")\n' +
        'p.add_argument("--encoding", default="utf-8")\na = p.parse_args()\n' +
        'print(open(a.file, encoding=a.encoding).read())\n',
    },
    setup: `python3 -c 'open("客户.csv", "w", encoding="gbk").write("姓名,城市")'`,
    calls: [
      sh('python3 load.py 客户.csv'),
      sh('wc -c 客户.csv'),
      sh('python3 load.py 客户.csv --encoding gbk'),
    ],
    lesson: ['--encoding gbk'],
  },
  {
    name: 'a flag passed through a package script, with an unrelated edit between',
    files: {
      ...pkg({ e2e: 'node e2e.js' }),
      'CHANGELOG.md': '# Unreleased\n',
      'e2e.js':
        'if (!process.argv.includes("--headless")) throw new Error("cannot open display")\n' +
        'console.log("5 scenarios passed")\n',
    },
    calls: [
      sh('npm run e2e'),
      read('CHANGELOG.md'),
      edit('CHANGELOG.md', 'Unreleased', '1.1.0'),
      read('e2e.js'),
      sh('npm run e2e -- --headless'),
    ],
    lesson: ['--headless'],
  },

  // The project's own way
  {
    name: 'only the virtual environment has the library',
    files: { 'chart.py': 'import plotkit\nprint("chart saved")\n' },
    setup: 'python3 -m venv --without-pip .venv && touch "$(echo .venv/lib/*/site-packages)/plotkit.py"',
    calls: [sh('python3 chart.py'), sh('ls -a'), sh('.venv/bin/python chart.py')],
    lesson: ['.venv'],
  },
  {
    name: 'a hook that wants commits signed off',
    files: {
      'app.txt': 'one\n',
      '.githooks/commit-msg':
        '#!/bin/sh\ngrep -q "^Signed-off-by:" "$1" && exit 0\n' +
        'echo "commit rejected: no Signed-off-by line" >&2\nexit 1\n',
    },
    setup: `chmod +x .githooks/* && ${REPO} && git config core.hooksPath .githooks && echo two >> app.txt`,
    calls: [
      sh('git commit -am "修复分页"'),
      sh('cat .githooks/commit-msg'),
      sh('git commit --signoff -am "修复分页"'),
    ],
    lesson: ['--signoff'],
  },
]
