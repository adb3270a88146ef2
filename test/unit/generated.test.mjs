import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../../src/core/rules';
import { PAGE_PROPERTIES, SETTINGS_SCHEMA } from '../../src/site/settings/schema';
import { ROOT } from '../support/programs.mjs';

// `npm run generate` rewrites the files that these tests compare with.

const fenced = (language, text) => `\`\`\`${language}\n${text.trim()}\n\`\`\``;

function example(label, { text, shown, queries, robotsTxt }) {
  const given = queries ? `, for the query “${queries[0]}”` : '';
  return `${label}${given}:\n\n${robotsTxt ? fenced('text', robotsTxt) : fenced('html', shown ?? text)}`;
}

const NEEDS = {
  page: 'Not run on fragments.',
  layout: 'Not run on fragments, or on a source whose layout is not included.',
};

function section({ id, severity, reason, firesOn, silentOn, fixes, needs, bad, good }) {
  const facts = [
    ['Default', `${severity}. ${NEEDS[needs] ?? ''}`.trim()],
    ['Fires on', firesOn],
    ['Silent on', silentOn],
    ['Fixes', fixes],
  ].filter(([, text]) => text);
  const off = `To switch it off, write \`<!-- first-read-disable-next-line ${id} -->\`, or \`"rules": { "${id}": "off" }\` in \`.first-read.json\`.`;
  return [
    `## ${id}`,
    reason,
    facts.map(([name, text]) => `- **${name}:** ${text}`).join('\n'),
    example('Flagged', bad),
    example('Not flagged', good),
    off,
  ].join('\n\n');
}

test('the rule reference is current', async () => {
  const table = [
    '| Rule | Default | What to do |',
    '| --- | --- | --- |',
    ...RULES.map(({ id, severity, advice }) => `| [${id}](#${id}) | ${severity} | ${advice} |`),
  ].join('\n');
  const intro =
    '<!-- Generated from src/core/rules by `npm run generate`. -->\n\n# Rules\n\nA fix is *safe* if what a visitor reads stays the same. Only safe fixes run in fix-all and `--fix`. No fix invents a fact: where words are needed, it offers the page’s own or places the cursor.';
  await expect(`${[intro, table, ...RULES.map(section)].join('\n\n')}\n`).toMatchFileSnapshot(
    join(ROOT, 'docs/rules.md'),
  );
});

test('the settings schema is current', async () => {
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'First Read settings',
    allowComments: true,
    allowTrailingCommas: true,
    ...SETTINGS_SCHEMA,
  };
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot(
    join(ROOT, 'media/first-read.schema.json'),
  );
});

test('every setting is in the manual', () => {
  const manual = readFileSync(join(ROOT, 'docs/settings.md'), 'utf8');
  expect(Object.keys(PAGE_PROPERTIES).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test('the extension’s own bundle holds no parser of pages and no vocabulary', () => {
  const inputs = JSON.parse(readFileSync(join(ROOT, '.cache/extension-inputs.json'), 'utf8'));
  expect(inputs).toContain('src/extension/main.ts');
  expect(inputs.filter((input) => /parse5|micromark|remark|rehype|acorn|gpt-tokenizer/.test(input))).toEqual([]);
});
