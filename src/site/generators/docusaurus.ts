import { asFolder, type Generator, literal, scripts, text } from './generator';

export const docusaurus: Generator = {
  name: 'Docusaurus',
  dialect: 'docusaurus',
  configFiles: scripts('docusaurus.config'),
  buildCommand: 'npx docusaurus build',
  slotSelectors: ['.theme-doc-markdown', '#__blog-post-container'],
  shape: (config) => ({
    url: literal(config, 'url'),
    base: literal(config, 'baseUrl'),
    sources: '.',
    outputs: ['build'],
    statics: ['static'],
    routes(path, frontMatter) {
      const slug = text(frontMatter.slug);
      if (path.startsWith('src/pages/')) return [asFolder(path.slice('src/pages'.length)).slice(0, -1)];
      if (path.startsWith('blog/'))
        return [slug ? `blog/${slug}` : asFolder(path.replace(/(\d{4})-(\d\d)-(\d\d)-/, '$1/$2/$3/')).slice(0, -1)];
      const [top, ...rest] = path.split('/').map((part) => part.replace(/^\d+[-_. ]+(?=\D)/, ''));
      const name = rest.pop() ?? '';
      const isIndex = /^(index|readme)$/i.test(name) || name === rest.at(-1);
      const route = slug?.startsWith('/')
        ? slug
        : [...rest, slug ?? (isIndex ? '' : (text(frontMatter.id) ?? name))].join('/');
      return [literal(config, 'routeBasePath') ?? top, top].map((base) => `${base}/${route}`);
    },
  }),
};
