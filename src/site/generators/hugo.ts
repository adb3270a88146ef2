import { join } from '../paths';
import {
  asFolder,
  at,
  type Data,
  dateParts,
  DRAFT,
  entriesOf,
  fillPermalink,
  type Generator,
  slugOf,
  type SourceFile,
  splitName,
  text,
  texts,
  timeOf,
} from './generator';
import { contentFolders, HUGO_FORMATS, hugoConfig, templateFolders, themeFolders } from './hugo-config';

/** A page's addresses within its language. */
function routesIn(data: Data, stem: string, frontMatter: Data | undefined): string[] {
  const [folder, filename] = splitName(asFolder(stem).slice(0, -1));
  const section = folder.split('/')[0];
  const slug = stem.endsWith('_index') ? undefined : text(at(frontMatter, 'slug'));
  const title = slugOf(text(at(frontMatter, 'title')) ?? filename);
  const pattern = stem.endsWith('_index')
    ? undefined
    : text(at(data, 'permalinks', 'page', section) ?? at(data, 'permalinks', section || '/'));
  const values = {
    ...dateParts(at(frontMatter, 'date')),
    section,
    sections: folder,
    title,
    slug: slug ?? title,
    filename,
    contentbasename: filename,
    slugorfilename: slug ?? filename,
    slugorcontentbasename: slug ?? filename,
  };
  const usual = [...(pattern ? fillPermalink(pattern, values) : []), `${folder}${slug ?? filename}/`];
  const cased = at(data, 'disablePathToLower') ? usual : usual.map(slugOf);
  const ugly = at(data, 'uglyURLs') === true ? cased.map((route) => route.replace(/(?<=.)\/$/, '.html')) : [];
  return [...ugly, ...cased];
}

function whyLeftOut(data: Data, { stem, frontMatter, neighbours }: SourceFile): string | undefined {
  const value = (...keys: string[]): unknown => at(frontMatter, ...keys);
  if (String(value('draft')) === 'true' && !at(data, 'buildDrafts')) return DRAFT;
  if (timeOf(value('expiryDate')) < Date.now() && !at(data, 'buildExpired')) return 'it has expired';
  if (timeOf(value('publishDate') ?? value('date')) > Date.now() && !at(data, 'buildFuture'))
    return 'its date is in the future';
  const render = value('build', 'render') ?? value('_build', 'render');
  if (value('headless') === true || render === false || render === 'never' || render === 'link')
    return 'its front matter says not to render it';
  const isResource = stem.includes('/') && !/^_?index(\.|$)/.test(splitName(stem)[1]) && neighbours.has('index.md');
  return isResource ? 'it is a resource of the page bundle that it is in' : undefined;
}

export const hugo: Generator = {
  name: 'Hugo',
  dialect: 'hugo',
  configFiles: ['hugo', 'config', 'config/_default/hugo', 'config/_default/config'].flatMap((name) =>
    HUGO_FORMATS.map((format) => `${name}.${format}`),
  ),
  recognizes: (path, config) =>
    /hugo\.\w+$|_default\//.test(path) ||
    /^\W*(baseURL|languageCode|contentDir|disableKinds)\b/im.test(config) ||
    (path.endsWith('.toml') && /^(title|theme)\s*=/m.test(config)),
  buildCommand: 'hugo',
  themeDecidesHeadline: true,
  slotSelectors: ['.post-content', '.td-content', '.nested-copy-line-height', 'article.markdown'],
  async shape(files) {
    const data = await hugoConfig(files);
    const folders = contentFolders(data);
    const languages = entriesOf(at(data, 'languages')).map(([name]) => name.toLowerCase());
    const main = (
      text(at(data, 'defaultContentLanguage')) ??
      (languages.includes('en') ? 'en' : languages[0]) ??
      'en'
    ).toLowerCase();
    const hasHosts = languages.some((language) => at(data, 'languages', language, 'baseURL'));
    const isMainInFolder = hasHosts || at(data, 'defaultContentLanguageInSubdir') === true;
    return {
      url: text(at(data, 'baseURL')),
      sources: folders.map(({ folder }) => folder),
      outputs: [text(at(data, 'publishDir')) ?? 'public'],
      statics: [...(at(data, 'enableRobotsTXT') ? ['layouts'] : []), ...texts(at(data, 'staticDir') ?? 'static')],
      overrides: '.',
      templates: await templateFolders(files, data),
      themes: themeFolders(data),
      markdown: { rawHtml: at(data, 'markup', 'goldmark', 'renderer', 'unsafe') === true },
      routes({ folder, stem, frontMatter }) {
        const content = folders.find((known) => known.folder === folder);
        const suffix = languages.find((language) => stem.toLowerCase().endsWith(`.${language}`));
        const language = suffix ?? content?.language?.toLowerCase() ?? main;
        const prefix = language === main && !isMainInFolder ? '' : `${language}/`;
        const path = join(content?.under || '.', suffix ? stem.slice(0, -suffix.length - 1) : stem);
        const own = texts(at(frontMatter, 'url')).map((url) => (url.startsWith('/') ? url : prefix + url));
        return [...own, ...routesIn(data, path, frontMatter).map((route) => prefix + route)];
      },
      whyUnpublished: (file) => whyLeftOut(data, file),
    };
  },
};
