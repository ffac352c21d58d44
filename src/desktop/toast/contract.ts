/** A notification of the operating system's own. */
export interface Toast {
  title: string
  body: string
  sound: boolean
}

/** A daemon that is started anew gives its ids out again, so an id counts only with its daemon's unique name. */
export interface ShownToast {
  daemon: string
  id: number
}

export interface BusNotifier {
  /** A string says why it was not shown. */
  notify: (toast: Toast) => Promise<ShownToast | string>
  withdraw: (shown: ShownToast) => Promise<void>
}
