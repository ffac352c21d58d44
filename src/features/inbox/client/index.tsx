import type { ClientFeature } from '../../../client/features.ts'
import type { Page } from '../../../client/dsh/page.tsx'
import { followBrief } from './brief.ts'
import styles from './inbox.css'
import { InboxList } from './list.tsx'
import { InboxIcon, SessionMark, WhileAway } from './marks.tsx'
import { PhoneSwitch, TopicControl } from './phone.tsx'

function addSettings(page: Page): void {
  page.addStyles(styles)
  for (const key of ['phoneQuestions', 'phoneApprovals'])
    page.addToSettings({ feature: 'inbox', key, Content: (props) => <PhoneSwitch name={key} {...props} /> })
  page.addToSettings({ feature: 'inbox', key: 'phoneUrl', Content: TopicControl })
}

export const inboxClient: ClientFeature = {
  name: 'inbox',
  start({ scope, page }) {
    addSettings(page)
    page.withSessions((sessions) => {
      followBrief(scope, sessions)
      const open = page.addPanel({
        id: 'inbox',
        label: { en: 'Inbox', zh: '收件箱' },
        Icon: InboxIcon,
        Content: ({ onLeave }) => <InboxList sessions={sessions} onLeave={onLeave} />,
      })
      page.addSessionMark('inbox', SessionMark)
      page.addAboveComposer('away', 0, () => <WhileAway onOpen={open} />)
    })
  },
  standBy: ({ page }) => addSettings(page),
}
