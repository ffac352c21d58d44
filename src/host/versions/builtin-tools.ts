import type { BuiltinTool } from '../events/vocabulary.ts'

const TOOLS: Record<BuiltinTool, string[]> = {
  'read-job': ['job_output'],
  'stop-job': ['job_kill'],
  'list-jobs': ['job_list', 'terminal_list'],
  'open-terminal': ['terminal_open'],
  'type-in-terminal': ['terminal_send'],
  'read-terminal': ['terminal_read'],
  'stop-terminal': ['terminal_close', 'terminal_signal'],
  'read-goal': ['get_goal'],
  'set-goal': ['create_goal', 'update_goal'],
  'read-reminders': ['schedule_list'],
  'set-reminder': ['schedule_create', 'schedule_update'],
  'remove-reminder': ['schedule_delete'],
  'navigate-code': ['lsp'],
  'search-history': [
    'session_search',
    'session_trace',
    'session_event_read',
    'session_event_search',
    'session_event_trace',
  ],
  'message-agent': ['send_message', 'followup_task'],
  'wait-for-agent': ['wait_agent'],
  'stop-agent': ['interrupt_agent'],
  'list-agents': ['list_agents'],
  report: ['report'],
  'read-board': ['team_task_get', 'team_task_list'],
  'update-board': ['team_task_create', 'team_task_update'],
  'inspect-plugins': ['cordis_inspect_list', 'cordis_inspect_query', 'cordis_inspect_self'],
  'write-plugin': ['cordis_define'],
  'run-plugin': ['cordis_run'],
  'stop-plugin': ['cordis_stop', 'cordis_undefine'],
  'manage-plugins': ['plugin_manager'],
  'change-folder': ['working_directory'],
  'create-worktree': ['create_worktree'],
  'present-files': ['present'],
  'list-models': ['list_subagent_models'],
  'read-resources': ['list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'],
  'load-dependencies': ['load_workspace_dependencies'],
}

/** By the name of dsh's tool. */
export const BUILTIN_TOOLS = new Map(
  Object.entries(TOOLS).flatMap(([builtin, tools]) =>
    tools.map((tool) => [tool, builtin as BuiltinTool] as const),
  ),
)
