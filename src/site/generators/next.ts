import { type Generator, literal, scripts } from './generator';

export const next: Generator = {
  name: 'Next.js',
  dialect: 'commonmark',
  configFiles: scripts('next.config'),
  moreConfig: ['app', 'src/app'].flatMap((folder) =>
    ['js', 'jsx', 'tsx'].map((extension) => `${folder}/layout.${extension}`),
  ),
  buildCommand: 'npx next build',
  slotSelectors: [],
  shape: (config) => ({
    url: literal(config, 'metadataBase'),
    base: literal(config, 'basePath'),
    sources: '.',
    outputs: ['out', '.next/server/app', '.next/server/pages'],
    statics: ['public'],
    routes(path) {
      const route = path
        .replace(/^(src\/)?(app|pages|content)\//, '')
        .replace(/\([^/]*\)\//g, '')
        .replace(/(^|\/)(page|index)$/, '');
      return [literal(config, 'trailingSlash') === 'true' || !route ? `${route}/` : route];
    },
  }),
};
