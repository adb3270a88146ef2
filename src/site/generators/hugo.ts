import { asFolder, at, dateParts, fillPermalink, type Generator, slugOf, text } from './generator';

const FORMATS = ['toml', 'yaml', 'yml', 'json'];

export const hugo: Generator = {
  name: 'Hugo',
  dialect: 'hugo',
  configFiles: ['hugo', 'config', 'config/_default/hugo', 'config/_default/config'].flatMap((name) =>
    FORMATS.map((format) => `${name}.${format}`),
  ),
  recognizes: (path, config) =>
    /hugo\.\w+$|_default\//.test(path) ||
    (!/^base_url\b/m.test(config) && /^\W*(baseURL|languageCode|contentDir|disableKinds)\b/im.test(config)) ||
    (path.endsWith('.toml') && /^(title|theme)\s*=/m.test(config) && !/^base_url\b/m.test(config)),
  moreConfig: ['markup', 'permalinks'].flatMap((name) => FORMATS.map((format) => `config/_default/${name}.${format}`)),
  buildCommand: 'hugo',
  slotSelectors: ['.post-content', '.td-content', '.nested-copy-line-height', 'article.markdown'],
  shape: ({ data }) => ({
    url: text(at(data, 'baseURL')),
    sources: text(at(data, 'contentDir')) ?? 'content',
    outputs: [text(at(data, 'publishDir')) ?? 'public'],
    statics: ['static', 'layouts'],
    rawHtml: at(data, 'markup', 'goldmark', 'renderer', 'unsafe') === true,
    routes(path, frontMatter) {
      const [, folder = '', filename] = /^(.*\/)?([^/]*)$/.exec(asFolder(path).slice(0, -1))!;
      const section = folder.split('/')[0];
      const slug = text(at(frontMatter, 'slug'));
      const title = slugOf(text(at(frontMatter, 'title')) ?? filename);
      const pattern = path.endsWith('_index')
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
      return [
        text(at(frontMatter, 'url')) ?? [],
        at(data, 'uglyURLs') === true ? cased.map((route) => route.replace(/(?<=.)\/$/, '.html')) : [],
        cased,
      ].flat();
    },
  }),
};
