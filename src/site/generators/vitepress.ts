import { asFolder, type Generator, literal, scripts } from './generator';

export const vitepress: Generator = {
  name: 'VitePress',
  dialect: 'vitepress',
  configFiles: [...scripts('.vitepress/config'), ...scripts('.vitepress/config/index')],
  markerFolder: '.vitepress',
  buildCommand: 'npx vitepress build',
  slotSelectors: ['.vp-doc > div'],
  shape: (config) => ({
    url: literal(config, 'hostname'),
    base: literal(config, 'base'),
    sources: literal(config, 'srcDir') ?? '.',
    outputs: [literal(config, 'outDir') ?? '.vitepress/dist'],
    statics: [`${literal(config, 'srcDir') ?? '.'}/public`],
    routes: (path) => [
      /(^|\/)index$/.test(path) ? asFolder(path) : literal(config, 'cleanUrls') === 'true' ? path : `${path}.html`,
    ],
  }),
};
