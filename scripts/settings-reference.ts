import { allowedValues } from '../src/core/settings/allowed.ts'
import { formOf } from '../src/core/settings/form.ts'
import type { Configurable } from '../src/core/settings/schema.ts'

const INTRODUCTION = `# Settings

<!-- Written by \`npm run fix\` from the features' schemas. -->

Change settings on the Tandem page of dsh's Settings, with \`PATCH /tandem/settings\`, or in \`$DSH_HOME/tandem/settings.json\`. They apply at once.

\`\`\`jsonc
{
  // Comments and trailing commas are fine, and the page leaves them in place.
  "trail": { "dirs": ["~/Desktop"] },
}
\`\`\`

The file lies over the \`config\` of the \`tandem\` row in a profile's \`cordis.patch.yml\`, which has the same form and lies over the defaults.

The file is UTF-8, up to 1 MB. If anything in it is wrong, none of it is used: the Tandem page and \`GET /tandem/health\` name the key or the line, the file is left as it is, and the last good values stay in force, also after a restart. The page cannot save until the file is mended.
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
