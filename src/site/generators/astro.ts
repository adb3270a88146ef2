import { asFolder, type Generator, literal, scripts, slugOf, text } from './generator';

export const astro: Generator = {
  name: 'Astro',
  dialect: 'commonmark',
  configFiles: scripts('astro.config'),
  buildCommand: 'npx astro build',
  slotSelectors: ['.sl-markdown-content'],
  shape: (config) => ({
    url: literal(config, 'site'),
    base: literal(config, 'base'),
    sources: literal(config, 'srcDir') ?? 'src',
    outputs: [`${literal(config, 'outDir') ?? 'dist'}/client`, literal(config, 'outDir') ?? 'dist'],
    statics: [literal(config, 'publicDir') ?? 'public'],
    dialect: config.script.includes('@astrojs/starlight') ? 'starlight' : undefined,
    routes(path, { slug }) {
      if (path.startsWith('pages/')) return [asFolder(path.slice('pages'.length))];
      // Starlight serves its collection from the root. Others are routed by code, most often under their own name.
      const [, collection = '', rest = path] = /^content\/([^/]+)\/(.*)/.exec(path) ?? [];
      const page = asFolder(text(slug) ?? slugOf(rest).replaceAll('.', ''));
      return collection === 'docs' ? [page, `docs/${page}`] : [`${collection}/${page}`];
    },
  }),
};
