import { createScope } from '../core/runtime/scope.ts'
import controlStyles from './controls.css'
import cornerStyles from './corner.css'
import { Corner } from './corner.tsx'
import dockStyles from './dock.css'
import { connectPage } from './dsh/page.tsx'
import type { DshClient } from './dsh/services.ts'
import { runFeatures, type ClientFeature } from './features.ts'
import { keepFocus } from './focus.ts'
import noticeStyles from './notices/row.css'
import { Told } from './notices/row.tsx'
import { reportToHost } from './page-reports.ts'
import { PaneChips } from './panes.tsx'
import { connectPush } from './push.ts'
import requestStyles from './request-card.css'
import pageStyles from './settings-page/page.css'
import { SettingsPage } from './settings-page/page.tsx'
import { guardClicks } from './slips.ts'
import { UndoBar } from './undo.tsx'
import welcomeStyles from './welcome.css'
import { Welcome } from './welcome.tsx'

/** Mounts the settings page and `features`. Never throws: that would blank dsh's page. */
export function composeClient(ctx: DshClient, features: readonly ClientFeature[]): void {
  const scope = createScope((error) => console.error('dsh-tandem:', error))
  scope.run(() => {
    ctx.effect(() => scope.close)
    connectPush(scope)
    const failures = runFeatures(ctx, scope, features)

    const page = connectPage(ctx, scope)
    page.addStyles(
      controlStyles + dockStyles + pageStyles + welcomeStyles + noticeStyles + requestStyles + cornerStyles,
    )
    page.addNoticeRow(Told)
    page.followLayout()
    page.addDock()
    page.addOverlay('corner', Corner)
    page.addOverlay('undo', UndoBar)
    page.addAboveComposer('welcome', 1, Welcome)
    page.addAboveComposer('panes', 8, PaneChips)
    page.addSettingsPage({ en: 'Tandem', zh: 'Tandem' }, () => <SettingsPage failures={failures} />)
    reportToHost(scope, page)
    guardClicks(scope)
    keepFocus(scope)
    page.hideSecondNames()
  })
}
