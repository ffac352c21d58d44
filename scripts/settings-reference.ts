import { allowedValues } from '../src/core/settings/allowed.ts'
import { formOf } from '../src/core/settings/form.ts'
import type { Configurable } from '../src/core/settings/schema.ts'

const INTRODUCTION = `# Settings

<!-- Written by \`npm run fix\` from the features' schemas. -->

This page lists every setting by its key. The easiest way to change one is [on Tandem's page in dsh's Settings](guide.md#change-settings). You can also edit \`$DSH_HOME/tandem/settings.json\`, or call [\`PATCH /tandem/settings\`](http.md). Changes apply at once.

For example, this file sets \`trail.dirs\`, so that edits on your desktop are shared too:

\`\`\`jsonc
{
  // Comments and trailing commas are fine, and the page leaves them in place.
  "trail": { "dirs": ["~/Desktop"] },
}
\`\`\`

A profile can have settings of its own, in the same form, as the \`config\` of the \`tandem\` row in its \`cordis.patch.yml\`. Where both set a key, \`settings.json\` wins.

The file must be UTF-8, and at most 1 MB. If anything in it is wrong, Tandem keeps the last good settings, even after a restart, and leaves the file as it is. Tandem's page and \`GET /tandem/health\` name the wrong key or line. The page cannot save until you have mended the file.
`

function section(feature: Configurable): string {
  const { name, title, summary, fields } = formOf(feature, 'en')
  const rows = Object.entries(feature.settings.shape).map(([key, schema]) => {
    const field = fields.find((each) => each.key === key)
    const meaning = field ? `${field.label}. ${field.hint}` : 'Switches the feature on or off.'
    const cells = [
      `\`${name}.${key}\``,
      `\`${JSON.stringify(schema.parse(undefined))}\``,
      allowedValues(schema).en + (field?.control.kind === 'duration' ? `, in ${field.control.unit}s` : ''),
      meaning,
    ]
    return `| ${cells.map((cell) => cell.replace(/[|~]/g, '\\$&')).join(' | ')} |`
  })
  return `## ${name}\n\nOn the page: **${title}**. ${summary}\n\n| Key | Default | Allowed | Meaning |\n| --- | --- | --- | --- |\n${rows.join('\n')}\n`
}

export function settingsReference(features: readonly Configurable[]): string {
  return [INTRODUCTION, ...features.map(section)].join('\n')
}
