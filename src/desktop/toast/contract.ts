/** A notification of the operating system's own. */
export interface Toast {
  title: string
  body: string
  sound: boolean
}

export interface BusNotifier {
  /** Answers with its id, or with why it was not shown. */
  notify: (toast: Toast) => Promise<number | string>
  withdraw: (id: number) => Promise<void>
}
