import { useState, type ReactNode } from 'react'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { request, type Reply } from '../../../client/request.ts'
import { Picker } from '../../../client/settings-page/picker.tsx'
import type { ModelsReply, ModelTestReply } from '../contract.ts'

/** Above the longest time-out that can be set. */
const TEST_MAX_MS = 600_000

/** The key drops the result of a test when the model changes. */
export const ModelPicker = ({ values: { model } }: { values: Record<string, unknown> }): ReactNode => (
  <Choice key={String(model)} wanted={String(model)} />
)

function Choice({ wanted }: { wanted: string }): ReactNode {
  const say = useSay()
  const { models = [], chosen, problem } = useRemote<ModelsReply>('/vision/models', 'vision').data ?? {}
  const [trial, setTrial] = useState<Reply<ModelTestReply> | 'asking'>()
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
      {problem && (
        <p role="status" className="tandem-notice" data-tone="warn">
          {problem}
        </p>
      )}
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
