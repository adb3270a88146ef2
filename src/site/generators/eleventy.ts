import { asFolder, type Generator, literal, scripts, text } from './generator';

export const eleventy: Generator = {
  name: 'Eleventy',
  dialect: 'eleventy',
  configFiles: [...scripts('eleventy.config'), ...scripts('.eleventy')],
  buildCommand: 'npx @11ty/eleventy',
  slotSelectors: [],
  shape(config) {
    const called = (name: string): string | undefined =>
      new RegExp(`set${name}Directory\\(\\s*['"]([^'"]+)`).exec(config.script)?.[1];
    const sources = literal(config, 'input') ?? called('Input') ?? '.';
    return {
      base: literal(config, 'pathPrefix'),
      sources,
      outputs: [literal(config, 'output') ?? called('Output') ?? '_site'],
      statics: [sources, 'public', '.'],
      routes(path, { permalink }) {
        const own = text(permalink)?.replace(/\{\{\s*page\.fileSlug\s*\}\}/, path.split('/').at(-1)!);
        return [...(own && !own.includes('{') ? [own] : []), asFolder(path.replace(/(^|\/)([^/]+)\/\2$/, '$1$2'))];
      },
    };
  },
};
