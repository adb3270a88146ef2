import type { Script } from '../script-config';
import { type Data, DRAFT, type Generator, isUnderscored, PARTIAL, scripts, type SiteFiles, text } from './generator';

const TRANSLATED = /^([^/]+)\/docusaurus-plugin-content-(docs|blog|pages)\/(.*)/;
/** A number that orders a doc, and is not the start of a date or a version. */
const NUMBER_PREFIX = /^\d+\s*[-_.]+\s*(?=[^-_.\s\d])/;
const STARTS_AS_DATE_OR_VERSION = /^\d+[-_.]\d+/;

function docRoute(stem: string, frontMatter: Data = {}): string {
  const folders = stem
    .split('/')
    .map((part) => (STARTS_AS_DATE_OR_VERSION.test(part) ? part : part.replace(NUMBER_PREFIX, '')));
  const name = folders.pop() ?? '';
  const slug = text(frontMatter.slug);
  const isIndex = /^(index|readme)$/i.test(name) || name === folders.at(-1);
  if (slug?.startsWith('/')) return slug;
  return [...folders, slug ?? (isIndex ? '' : (text(frontMatter.id) ?? name))].join('/');
}

const postRoute = (stem: string, frontMatter: Data = {}): string =>
  text(frontMatter.slug) ?? stem.replace(/(\d{4})-(\d\d)-(\d\d)-/, '$1/$2/$3/').replace(/\/index$/, '');

/** The part of the address that each version of the docs has. The latest has none. */
async function versionPaths(files: SiteFiles, script: Script): Promise<(version: string) => string> {
  const released = (await files.text('versions.json')).match(/(?<=")[^",\s]+(?=")/g) ?? [];
  const latest = script.nested('lastVersion') ?? released[0] ?? 'current';
  return (version) => {
    const own = script.nested('versions', version, 'path');
    if (own !== undefined || version === latest) return own ?? '';
    return version === 'current' ? 'next' : version;
  };
}

export const docusaurus: Generator = {
  name: 'Docusaurus',
  dialect: 'docusaurus',
  configFiles: scripts('docusaurus.config'),
  buildCommand: 'npx docusaurus build',
  slotSelectors: ['.theme-doc-markdown', '#__blog-post-container'],
  async shape(files, config) {
    const script = await files.script(config);
    const pathOf = await versionPaths(files, script);
    const docs = script.nested('docs', 'path') ?? 'docs';
    const blog = script.nested('blog', 'path') ?? 'blog';

    const hasCurrentVersion = script.nested('includeCurrentVersion') !== 'false';
    const base = (plugin: string): string =>
      script.nested(plugin, 'routeBasePath') ?? (plugin === 'pages' ? '' : plugin);

    /** A doc's stem starts with its version's folder. */
    function route(plugin: string, stem: string, frontMatter: Data | undefined): string {
      if (plugin === 'blog') return `${base(plugin)}/${postRoute(stem, frontMatter)}`;
      if (plugin === 'pages') return `${base(plugin)}/${text(frontMatter?.slug) ?? stem.replace(/(^|\/)index$/, '')}`;
      const [version, ...rest] = stem.split('/');
      return `${base(plugin)}/${pathOf(version.replace(/^version-/, ''))}/${docRoute(rest.join('/'), frontMatter)}`;
    }

    return {
      url: script.own('url'),
      base: script.own('baseUrl'),
      sources: [docs, blog, 'src/pages', 'versioned_docs', 'i18n', '.'],
      outputs: ['build'],
      statics: ['static'],
      overrides: '.',
      markdown: { mdx: !/^(detect|md)$/.test(script.own('markdown', 'format') ?? '') },
      routes({ folder, stem, frontMatter }) {
        if (folder === docs) return [route('docs', `current/${stem}`, frontMatter)];
        if (folder === 'versioned_docs') return [route('docs', stem, frontMatter)];
        if (folder === blog) return [route('blog', stem, frontMatter)];
        if (folder === 'src/pages') return [route('pages', stem, frontMatter)];
        const [, locale, plugin, rest] = (folder === 'i18n' ? TRANSLATED.exec(stem) : null) ?? [];
        return locale ? [`${locale}/${route(plugin, rest, frontMatter)}`] : [];
      },
      whyUnpublished({ folder, stem, frontMatter }) {
        if (folder === docs && !hasCurrentVersion) return 'it is in the next version, which is not built';
        if (isUnderscored(stem)) return PARTIAL;
        return frontMatter?.draft === true ? DRAFT : undefined;
      },
    };
  },
};
