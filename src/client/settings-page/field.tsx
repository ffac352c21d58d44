import { useId, type ReactNode } from 'react'
import type { SettingField } from '../../core/http/contract.ts'
import { ErrorLine, Switch } from '../controls.tsx'
import { useSay } from '../language.ts'
import { HotkeyInput } from './hotkey-input.tsx'
import type { SettingsPart } from './parts.ts'
import { useSave } from './save.ts'
import { TypedInput } from './typed-input.tsx'

interface FieldProps {
  feature: string
  field: SettingField
  values: Record<string, unknown>
  /** A feature's own control, in place of the usual one. */
  Own?: SettingsPart['Content'] | undefined
}

export function Field({ feature, field, values, Own }: FieldProps): ReactNode {
  const value = values[field.key]
  const say = useSay()
  const id = useId()
  const saving = useSave(feature, field.key)
  const { save, discard, error, insist, isSaved } = saving
  const { control, label, hint } = field
  const stored = JSON.stringify(value)

  const items: unknown[] = Array.isArray(value) ? value : []
  const suggestions =
    control.kind === 'lines' ? control.suggestions.filter((each) => !items.includes(each.value)) : []

  function input(): ReactNode {
    if (control.kind === 'switch')
      return <Switch id={id} label={label} checked={value === true} onChange={save} />
    if (control.kind === 'hotkey')
      return (
        <HotkeyInput
          id={id}
          value={String(value)}
          onCommit={save}
          onClear={() => discard({ en: `Cleared “${label}”`, zh: `已清除“${label}”` }, '')}
        />
      )
    if (control.kind !== 'choice') {
      return (
        <TypedInput
          id={id}
          name={`${feature}.${field.key}`}
          control={control}
          value={value}
          saving={saving}
        />
      )
    }
    return (
      <select
        id={id}
        className="tandem-input"
        value={String(value)}
        onChange={(event) => save(event.target.value)}
      >
        {control.options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    )
  }

  return (
    <div className="tandem-field" data-control={control.kind}>
      <div className="tandem-field-text">
        <div className="tandem-field-head">
          <label htmlFor={id}>{label}</label>
          {suggestions.map((suggestion) => (
            <button
              key={suggestion.value}
              type="button"
              className="tandem-link"
              title={suggestion.value}
              onClick={() => save([...items, suggestion.value])}
            >
              + {suggestion.label}
            </button>
          ))}
          {control.kind !== 'switch' &&
            !Own &&
            !field.isSecret &&
            stored !== JSON.stringify(field.default) && (
              <button
                type="button"
                className="tandem-link"
                onClick={() =>
                  discard({ en: `Reset “${label}”`, zh: `已将“${label}”恢复默认` }, field.default)
                }
              >
                {say({ en: 'Reset', zh: '恢复默认' })}
              </button>
            )}
          <span role="status" className="tandem-saved">
            {isSaved && control.kind !== 'switch' && say({ en: 'Saved', zh: '已保存' })}
          </span>
        </div>
        <p id={`${id}-hint`} className="tandem-hint">
          {hint}
        </p>
      </div>
      {Own ? <Own values={values} field={{ id, label }} /> : !field.isSecret && input()}
      {insist ? (
        <p role="alert" className="tandem-notice" data-tone="warn">
          <span>{error}</span>
          <button type="button" className="tandem-button" onClick={insist}>
            {say({ en: 'Use it anyway', zh: '仍然使用' })}
          </button>
        </p>
      ) : (
        <ErrorLine>{error}</ErrorLine>
      )}
    </div>
  )
}
