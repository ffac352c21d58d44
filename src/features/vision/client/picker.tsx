import type { ReactNode } from 'react'
import { useSay } from '../../../client/language.ts'
import { useOutcome } from '../../../client/outcome.ts'
import { useRemote } from '../../../client/remote.ts'
import { request, type Reply } from '../../../client/request.ts'
import type { PartProps } from '../../../client/settings-page/parts.ts'
import { Picker } from '../../../client/settings-page/picker.tsx'
import type { ModelsReply, ModelTestReply } from '../contract.ts'

/** Above the longest time-out that can be set. */
const TEST_MAX_MS = 600_000

export function ModelPicker({ values }: PartProps): ReactNode {
  const [say, wanted] = [useSay(), String(values.model)]
  const { models = [], chosen, problem } = useRemote<ModelsReply>('/vision/models', 'vision').data ?? {}
  const [trial, setTrial] = useOutcome<Reply<ModelTestReply> | 'asking'>(`${wanted} ${chosen}`)
  const automatic = say({ en: 'Automatic', zh: '自动' })
  const options = [{ id: '', label: !wanted && chosen ? `${automatic} (${chosen})` : automatic }, ...models]

  async function test(): Promise<void> {
    if (trial === 'asking') return
    setTrial('asking')
    setTrial(await request<ModelTestReply>('/vision/test', 'POST', {}, TEST_MAX_MS))
  }

  return (
    <div className="tandem-vision-picker">
      <Picker
        feature="vision"
        name="model"
        label={say({ en: 'Vision model', zh: '视觉模型' })}
        value={wanted}
        options={options}
      />
      <button
        type="button"
        className="tandem-button"
        disabled={problem !== undefined}
        onClick={() => void test()}
      >
        {say(trial === 'asking' ? { en: 'Asking…', zh: '正在提问…' } : { en: 'Test', zh: '测试' })}
      </button>
      {typeof trial === 'object' && (
        <p role="status" className="tandem-notice" data-tone={trial.ok ? 'good' : 'bad'}>
          {trial.ok
            ? say({
                en: `Shown a red circle and a blue triangle, ${trial.model} said: ${trial.text}`,
                zh: `给 ${trial.model} 看了一个红色圆形和一个蓝色三角形，它的回答是：${trial.text}`,
              })
            : trial.error}
        </p>
      )}
    </div>
  )
}
