import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { formatHotkey, parseHotkey } from '../../desktop/hotkey.ts'
import { useSay } from '../language.ts'

/** With Alt held, macOS reports a symbol as the key; then only the key's place is left to go by. */
function nameOf({ key, code }: KeyboardEvent): string {
  return /^[a-z\d]$/i.test(key) ? key : code.replace(/^(?:Key|Digit)/, '')
}

interface HotkeyInputProps {
  id: string
  value: string
  onCommit: (value: string) => void
  onClear: () => void
}

/** Records a key combination after a click. */
export function HotkeyInput({ id, value, onCommit, onClear }: HotkeyInputProps): ReactNode {
  const say = useSay()
  const [isRecording, setRecording] = useState(false)

  function onKeyDown(event: KeyboardEvent): void {
    if (!isRecording || event.key === 'Tab') return
    // Keeps Escape from closing the dialog, and the combination from acting on the page.
    event.preventDefault()
    event.stopPropagation()
    if (['Control', 'Alt', 'Shift', 'Meta'].includes(event.key)) return
    setRecording(false)
    if (event.key === 'Escape') return
    const held = [
      event.ctrlKey && 'Ctrl',
      event.altKey && 'Alt',
      event.shiftKey && 'Shift',
      event.metaKey && 'Win',
    ]
    const pressed = [...held.filter(Boolean), nameOf(event)].join('+')
    const hotkey = parseHotkey(pressed)
    onCommit(hotkey ? formatHotkey(hotkey) : pressed)
  }

  return (
    <>
      {value !== '' && (
        <button type="button" className="tandem-link" onClick={onClear}>
          {say({ en: 'Clear', zh: '清除' })}
        </button>
      )}
      <button
        id={id}
        type="button"
        className="tandem-input"
        aria-describedby={`${id}-value`}
        onClick={({ currentTarget }) => {
          // Safari does not focus a button on a click.
          currentTarget.focus()
          setRecording(true)
        }}
        onBlur={() => setRecording(false)}
        onKeyDown={onKeyDown}
      >
        <span id={`${id}-value`}>
          {isRecording
            ? say({ en: 'Press the keys…', zh: '请按下组合键…' })
            : value || say({ en: 'Click to record', zh: '点击录制' })}
        </span>
      </button>
    </>
  )
}
