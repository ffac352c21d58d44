import type { Purpose } from '../../core/shell/programs.ts'
import type { BuiltinTool } from '../../host/index.ts'

/** What a call adds to the task. An `aside` keeps things in order and moves no step. */
export type Work =
  | 'locate'
  | 'read'
  | 'research'
  | 'change'
  | 'write-test'
  | 'arrange'
  | 'install'
  | 'run'
  | 'test'
  | 'build'
  | 'ship'
  | 'delegate'
  | 'aside'

export const LOOKING: Work[] = ['locate', 'read']

/** `%` stands for the subject. `{with %|without}` picks by whether there is one. */
type Wording = readonly [work: Work, doing: string, done: string, zh: string]

const SHELL: Record<Purpose, Wording> = {
  test: ['test', 'Running tests{ in %}', 'Ran tests{ in %}', '运行测试{ %}'],
  build: ['build', 'Building the project', 'Built the project', '构建项目'],
  lint: ['build', 'Checking the code', 'Checked the code', '检查代码'],
  format: ['arrange', 'Formatting the code', 'Formatted the code', '格式化代码'],
  serve: ['run', 'Starting the app', 'Started the app', '启动应用'],
  script: ['run', 'Running {%|a script}', 'Ran {%|a script}', '运行{ %|脚本}'],
  install: ['install', 'Installing {%|dependencies}', 'Installed {%|dependencies}', '安装{ %|依赖}'],
  push: ['ship', 'Pushing the commits', 'Pushed the commits', '推送提交'],
  commit: ['ship', 'Committing the changes', 'Committed the changes', '提交改动'],
  pull: ['arrange', 'Fetching the code', 'Fetched the code', '拉取代码'],
  git: ['arrange', 'Running %', 'Ran %', '运行 %'],
  download: ['research', 'Fetching {%|a web address}', 'Fetched {%|a web address}', '访问{ %|网址}'],
  other: ['run', 'Running %', 'Ran %', '运行 %'],
  write: ['change', 'Writing {%|a file}', 'Wrote {%|a file}', '写入{ %|文件}'],
  files: ['arrange', 'Arranging files{: %}', 'Arranged files{: %}', '整理文件{ %}'],
  stop: ['arrange', 'Stopping a process', 'Stopped a process', '结束进程'],
  search: ['locate', 'Searching {for “%”|the files}', 'Searched {for “%”|the files}', '搜索{“%”|文件内容}'],
  find: ['locate', 'Looking for files{ like %}', 'Looked for files{ like %}', '查找文件{ %}'],
  history: ['read', 'Reviewing the changes', 'Reviewed the changes', '查看版本改动'],
  read: ['read', 'Reading {%|a file}', 'Read {%|a file}', '读取{ %|文件}'],
  list: ['locate', 'Listing files{ in %}', 'Listed files{ in %}', '浏览目录{ %}'],
  inspect: ['locate', 'Checking the environment', 'Checked the environment', '检查环境'],
  wait: ['aside', 'Waiting a while', 'Waited a while', '等待片刻'],
  nothing: ['aside', 'Running a command', 'Ran a command', '运行命令'],
}

const CHORES: Record<BuiltinTool, Wording> = {
  'read-job': ['aside', 'Checking on a background job', 'Checked on a background job', '查看后台任务'],
  'stop-job': ['aside', 'Stopping a background job', 'Stopped a background job', '停止后台任务'],
  'list-jobs': ['aside', 'Listing what is running', 'Listed what is running', '查看运行中的任务'],
  'open-terminal': ['aside', 'Opening a terminal', 'Opened a terminal', '打开终端'],
  'type-in-terminal': ['run', 'Typing in a terminal', 'Typed in a terminal', '在终端中输入'],
  'read-terminal': ['aside', 'Reading a terminal', 'Read a terminal', '读取终端输出'],
  'stop-terminal': ['aside', 'Stopping a terminal', 'Stopped a terminal', '停止终端'],
  'read-goal': ['aside', 'Checking the goal', 'Checked the goal', '查看目标'],
  'set-goal': ['aside', 'Updating the goal', 'Updated the goal', '更新目标'],
  'read-reminders': ['aside', 'Checking the reminders', 'Checked the reminders', '查看提醒'],
  'set-reminder': ['aside', 'Setting a reminder', 'Set a reminder', '设置提醒'],
  'remove-reminder': ['aside', 'Removing a reminder', 'Removed a reminder', '删除提醒'],
  'navigate-code': [
    'read',
    'Following a symbol in the code',
    'Followed a symbol in the code',
    '追踪代码符号',
  ],
  'search-history': ['locate', 'Searching past conversations', 'Searched past conversations', '搜索历史对话'],
  'message-agent': ['delegate', 'Messaging a subagent', 'Messaged a subagent', '给子智能体发消息'],
  'wait-for-agent': ['delegate', 'Waiting for a subagent', 'Waited for a subagent', '等待子智能体'],
  'stop-agent': ['aside', 'Stopping a subagent', 'Stopped a subagent', '停止子智能体'],
  'list-agents': ['aside', 'Checking on the subagents', 'Checked on the subagents', '查看子智能体'],
  report: ['aside', 'Reporting back', 'Reported back', '汇报结果'],
  'read-board': ['aside', "Reading the team's tasks", "Read the team's tasks", '查看团队任务'],
  'update-board': ['aside', "Updating the team's tasks", "Updated the team's tasks", '更新团队任务'],
  'inspect-plugins': ['read', 'Inspecting plugins', 'Inspected plugins', '查看插件'],
  'write-plugin': ['change', 'Writing a plugin', 'Wrote a plugin', '编写插件'],
  'run-plugin': ['run', 'Starting a plugin', 'Started a plugin', '启动插件'],
  'stop-plugin': ['aside', 'Stopping a plugin', 'Stopped a plugin', '停止插件'],
  'manage-plugins': ['run', 'Working with the plugins', 'Worked with the plugins', '管理插件'],
  'change-folder': ['aside', 'Choosing the working folder', 'Chose the working folder', '确定工作目录'],
  'create-worktree': ['arrange', 'Creating a worktree', 'Created a worktree', '创建工作树'],
  'present-files': ['aside', 'Handing you the files', 'Handed you the files', '交付文件'],
  'list-models': ['aside', 'Listing the models', 'Listed the models', '查看可用模型'],
  'read-resources': [
    'read',
    "Reading a connected service's data",
    "Read a connected service's data",
    '读取外部服务的资源',
  ],
  'load-dependencies': ['aside', 'Finding the bundled tools', 'Found the bundled tools', '查找内置工具'],
}

export const VERBS = {
  ...SHELL,
  ...CHORES,
  edit: ['change', 'Editing {%|files}', 'Edited {%|files}', '修改{ %|文件}'],
  delete: ['arrange', 'Deleting {%|files}', 'Deleted {%|files}', '删除{ %|文件}'],
  'search-web': ['research', 'Searching the web{ for “%”}', 'Searched the web{ for “%”}', '联网搜索{“%”}'],
  plan: ['aside', 'Updating the to-do list', 'Updated the to-do list', '更新待办清单'],
  ask: ['aside', 'Asking you a question', 'Asked you a question', '向你提问'],
  delegate: ['delegate', 'Briefing a subagent{: %}', 'Briefed a subagent{: %}', '交给子智能体{：%}'],
  program: ['aside', 'Running a program{: %}', 'Ran a program{: %}', '运行程序{：%}'],
  skill: ['aside', 'Loading {the skill %|a skill}', 'Loaded {the skill %|a skill}', '加载技能{ %}'],
  tool: ['run', 'Using %', 'Used %', '使用工具 %'],
} as const satisfies Record<string, Wording>

export type Verb = keyof typeof VERBS
