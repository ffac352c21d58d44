import { useId, type ReactNode } from 'react'
import { ErrorLine } from '../../../client/controls.tsx'
import { useRemote } from '../../../client/remote.ts'
import { Field } from '../../../client/settings-page/field.tsx'
import { useSave } from '../../../client/settings-page/save.ts'
import type { FeatureForm, SettingField } from '../../../core/http/contract.ts'
import type { PanelStyle } from '../contract.ts'

interface ChoiceProps {
  field: SettingField
  options: { value: string; label: string }[]
  value: unknown
}

/** Every option in view, since each shows its effect at once. */
function Choice({ field, options, value }: ChoiceProps): ReactNode {
  const id = useId()
  const { save, error } = useSave('lens', field.key)
  return (
    <div className="tandem-field" role="radiogroup" aria-labelledby={id}>
      <span id={id} className="tandem-field-text" title={field.hint}>
        {field.label}
      </span>
      <span className="tandem-lens-options">
        {options.map((option) => (
          <label key={option.value}>
            <input
              type="radio"
              name={id}
              checked={option.value === value}
              onChange={() => save(option.value)}
            />
            {field.key === 'background' && (
              <span className="tandem-lens-swatch" data-background={option.value} />
            )}
            {option.label}
          </label>
        ))}
      </span>
      <ErrorLine>{error}</ErrorLine>
    </div>
  )
}

export function Appearance({ look }: { look: PanelStyle }): ReactNode {
  const form = useRemote<{ features: FeatureForm[] }>('/settings/form', 'form').data
  const values: Record<string, unknown> = { ...look }
  const fields = form?.features.find(({ name }) => name === 'lens')?.fields.filter(({ key }) => key in values)
  return fields?.map((field) =>
    field.control.kind === 'choice' ? (
      <Choice key={field.key} field={field} options={field.control.options} value={values[field.key]} />
    ) : (
      <Field key={field.key} feature="lens" field={field} values={values} />
    ),
  )
}
