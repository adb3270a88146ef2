import { Script } from '../script-config';
import { asFolder, type Generator, scripts, splitName, texts } from './generator';

// Frameworks whose files under one folder are their routes. Other content is routed by code, and so is found by its text.

/** A route without its `(groups)`, and without the name that makes a file its folder's page. */
const routeOf = (stem: string, pageName: RegExp): string => stem.replace(/\([^/]*\)\//g, '').replace(pageName, '');

export const next: Generator = {
  name: 'Next.js',
  dialect: 'commonmark',
  configFiles: scripts('next.config'),
  buildCommand: 'npx next build',
  slotSelectors: [],
  async shape(files, config) {
    const script = await files.script(config);
    const layouts = ['app', 'src/app'].flatMap((folder) =>
      ['js', 'jsx', 'tsx'].map((extension) => `${folder}/layout.${extension}`),
    );
    const layout = new Script((await Promise.all(layouts.map((path) => files.text(path)))).join(';\n'));
    const built = script.own('distDir') ?? '.next';
    const ending = script.own('trailingSlash') === 'true' ? '/' : '';
    return {
      url: layout.nested('metadataBase'),
      base: script.own('basePath'),
      sources: ['app', 'src/app', 'pages', 'src/pages', 'content', 'src/content', '.'],
      outputs: ['out', `${built}/server/app`, `${built}/server/pages`],
      statics: ['app', 'src/app', 'public'],
      routes({ folder, stem }) {
        if (folder === '.' || (folder.endsWith('app') && splitName(stem)[1] !== 'page')) return [];
        return [routeOf(stem, /(^|\/)(page|index)$/) + ending];
      },
    };
  },
};

export const gatsby: Generator = {
  name: 'Gatsby',
  dialect: 'commonmark',
  configFiles: scripts('gatsby-config'),
  buildCommand: 'npx gatsby build',
  slotSelectors: [],
  async shape(files, config) {
    const script = await files.script(config);
    return {
      url: script.nested('siteUrl'),
      base: script.own('pathPrefix'),
      sources: ['src/pages', 'content', '.'],
      outputs: ['public'],
      statics: ['static'],
      routes: ({ folder, stem, frontMatter }) =>
        folder === '.' ? [] : [...texts(frontMatter?.slug ?? frontMatter?.path), asFolder(stem)],
    };
  },
};

export const svelteKit: Generator = {
  name: 'SvelteKit',
  dialect: 'commonmark',
  configFiles: scripts('svelte.config'),
  recognizes: (_path, config) => /\bkit\b/.test(config),
  buildCommand: 'npx vite build',
  slotSelectors: [],
  async shape(files, config) {
    const script = await files.script(config);
    return {
      base: script.nested('paths', 'base'),
      sources: ['src/routes', '.'],
      outputs: [
        'build/prerendered',
        script.nested('adapter', 'pages') ?? 'build',
        '.svelte-kit/output/prerendered/pages',
      ],
      statics: ['static'],
      routes: ({ folder, stem }) =>
        folder !== '.' && /(^|\/)\+page(@|$)/.test(stem) ? [routeOf(stem, /(^|\/)\+page[^/]*$/)] : [],
    };
  },
};

export const nuxt: Generator = {
  name: 'Nuxt',
  dialect: 'commonmark',
  configFiles: scripts('nuxt.config'),
  buildCommand: 'npx nuxt generate',
  slotSelectors: [],
  async shape(files, config) {
    const script = await files.script(config);
    return {
      url: script.own('site', 'url'),
      base: script.own('app', 'baseURL'),
      sources: ['pages', 'app/pages', 'content'],
      outputs: ['.output/public', 'dist'],
      statics: ['public'],
      routes: ({ stem }) => [routeOf(stem.replace(/(?<=^|\/)\d+\./g, ''), /(^|\/)index$/)],
    };
  },
};
