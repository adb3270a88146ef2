import { isInside, join } from '../paths';
import { matchesGlobs } from '../settings/globs';
import {
  asFolder,
  type Data,
  DRAFT,
  EXCLUDED,
  type Generator,
  scripts,
  type SiteFiles,
  splitName,
  text,
  texts,
} from './generator';

/** The data files of the folders around a source, outermost first. One that cannot be read says nothing. */
async function folderData(files: SiteFiles, input: string, stem: string): Promise<Data> {
  const data: Data = {};
  let folder = input;
  for (const name of stem.split('/').slice(0, -1)) {
    folder = join(folder, name);
    const base = join(folder, name);
    for (const path of [`${base}.json`, `${base}.11tydata.json`])
      Object.assign(data, await files.data(path).catch(() => ({})));
    for (const path of scripts(`${base}.11tydata`)) {
      const script = await files.script(path).catch(() => undefined);
      if (script?.own('permalink') === 'false') data.permalink = false;
    }
  }
  return data;
}

export const eleventy: Generator = {
  name: 'Eleventy',
  dialect: 'eleventy',
  configFiles: [...scripts('eleventy.config'), ...scripts('.eleventy')],
  buildCommand: 'npx @11ty/eleventy',
  slotSelectors: [],
  async shape(files, config) {
    const script = await files.script(config);
    const folder = (key: string): string | undefined =>
      script.nested('dir', key) ?? new RegExp(`set${key}Directory\\(\\s*['"]([^'"]+)`, 'i').exec(script.code)?.[1];
    const input = folder('input') ?? '.';
    const templates = [folder('includes') ?? '_includes', folder('layouts') ?? '_includes', folder('data') ?? '_data'];
    const ignored = (await files.text('.eleventyignore'))
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => /^[^#!]/.test(line));
    // Eleventy has no drafts of its own. Sites add them in their configuration.
    const hasDrafts = /\.draft\b/.test(script.code);
    return {
      base: script.own('pathPrefix'),
      sources: [input],
      outputs: [folder('output') ?? '_site'],
      statics: [input, 'public', '.'],
      templates: texts([folder('includes'), folder('layouts')]).map((name) => join(input, name)),
      inherited: ({ stem }) => folderData(files, input, stem),
      routes({ stem, frontMatter }) {
        const own = text(frontMatter?.permalink)?.replace(/\{\{\s*page\.fileSlug\s*\}\}/, splitName(stem)[1]);
        return [
          ...(own && !own.includes('{') ? [own.replace(/(^|\/)index\.html$/, '$1')] : []),
          asFolder(stem.replace(/(^|\/)([^/]+)\/\2$/, '$1$2')),
        ];
      },
      whyUnpublished({ stem, frontMatter }) {
        if (templates.some((name) => isInside(join(name), stem))) return 'it is a layout, an include or data';
        if (frontMatter?.permalink === false) return 'its permalink is false';
        if (matchesGlobs(ignored, join(input, `${stem}.md`))) return EXCLUDED;
        return hasDrafts && frontMatter?.draft === true ? DRAFT : undefined;
      },
    };
  },
};
