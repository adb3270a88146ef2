import { asFolder, type Generator, text } from './generator';

export const mkdocs: Generator = {
  name: 'MkDocs',
  dialect: 'mkdocs',
  configFiles: ['mkdocs.yml', 'mkdocs.yaml'],
  buildCommand: 'mkdocs build',
  slotSelectors: ['article.md-content__inner', '[role=main] > .section', '[role=main]'],
  shape: ({ data }) => ({
    url: text(data.site_url),
    sources: text(data.docs_dir) ?? 'docs',
    outputs: [text(data.site_dir) ?? 'site'],
    statics: [text(data.docs_dir) ?? 'docs'],
    routes(path) {
      const page = path.replace(/(^|\/)README$/i, '$1index');
      return [data.use_directory_urls === false ? `${page}.html` : asFolder(page)];
    },
  }),
};
