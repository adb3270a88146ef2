import { asFolder, DRAFT, entriesOf, type Generator, REDIRECT, slugOf, splitName, text, texts } from './generator';

export const zola: Generator = {
  name: 'Zola',
  dialect: 'eleventy',
  configFiles: ['zola.toml', 'config.toml'],
  recognizes: (_path, config) => /^base_url\b/m.test(config),
  buildCommand: 'zola build',
  slotSelectors: [],
  async shape(files, config) {
    const data = await files.data(config);
    const languages = entriesOf(data.languages).map(([name]) => name);
    return {
      url: text(data.base_url),
      sources: ['content'],
      outputs: [text(data.output_dir) ?? 'public'],
      statics: ['templates', 'static'],
      overrides: '.',
      themes: texts(data.theme).map((theme) => `themes/${theme}`),
      routes({ stem, frontMatter }) {
        const language = languages.find((name) => stem.endsWith(`.${name}`));
        const path = language ? stem.slice(0, -language.length - 1) : stem;
        const prefix = language && language !== data.default_language ? `${language}/` : '';
        const [folder, name] = splitName(asFolder(path).slice(0, -1));
        const slug = slugOf(text(frontMatter?.slug) ?? name.replace(/^\d{4}-\d\d-\d\d[-_]/, '')).replace(/[_.]/g, '-');
        return [...texts(frontMatter?.path), `${prefix}${folder}${path.endsWith('_index') ? name : slug}/`];
      },
      whyUnpublished({ frontMatter }) {
        if (frontMatter?.draft === true) return DRAFT;
        if (frontMatter?.redirect_to) return REDIRECT;
        return frontMatter?.render === false ? 'its front matter says not to render it' : undefined;
      },
    };
  },
};
