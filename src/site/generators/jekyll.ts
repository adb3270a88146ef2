import { withoutExtension } from '../paths';
import { matchesGlobs } from '../settings/globs';
import {
  asFolder,
  at,
  type Data,
  dateParts,
  DRAFT,
  EXCLUDED,
  fillPermalink,
  type Generator,
  isData,
  isUnderscored,
  merged,
  PARTIAL,
  REDIRECT,
  slugOf,
  splitName,
  text,
  texts,
} from './generator';

const STYLES: Readonly<Record<string, string | undefined>> = {
  date: '/:categories/:year/:month/:day/:title:output_ext',
  pretty: '/:categories/:year/:month/:day/:title/',
  none: '/:categories/:title:output_ext',
};
const POST = /^(.*\/)?_(?:posts|drafts)\/(?:.*\/)?(\d{4}-\d\d-\d\d-)?(.*)$/;
const ALWAYS_EXCLUDED = ['node_modules', 'vendor/bundle', 'vendor/cache', 'vendor/gems', 'vendor/ruby'];

function postRoutes(pattern: string, stem: string, frontMatter: Data): string[] {
  const [, above = '', date, name] = POST.exec(stem) ?? [];
  const listed = texts([frontMatter.categories ?? [], frontMatter.category ?? []].flat());
  const categories = Array.isArray(frontMatter.categories) ? listed : listed.flatMap((names) => names.split(' '));
  const title = text(frontMatter.slug) ?? name;
  const values = {
    title,
    slug: slugOf(title),
    output_ext: '.html',
    categories: (above + categories.join('/')).toLowerCase(),
  };
  return [frontMatter.date ?? date, date].flatMap((day) => fillPermalink(pattern, { ...values, ...dateParts(day) }));
}

/** A file's front matter over the defaults for its folder and its type. */
function withDefaults(data: Data, stem: string, type: string, frontMatter: Data): Data {
  const applies = (entry: unknown): boolean => {
    const path = text(at(entry, 'scope', 'path'));
    return (
      (text(at(entry, 'scope', 'type')) ?? type) === type &&
      (!path || matchesGlobs(`./${withoutExtension(path)}`, stem))
    );
  };
  const defaults = [data.defaults ?? []]
    .flat()
    .filter(applies)
    .map((entry) => at(entry, 'values'));
  return [...defaults.filter(isData), frontMatter].reduce(merged);
}

export const jekyll: Generator = {
  name: 'Jekyll',
  dialect: 'jekyll',
  configFiles: ['_config.yml', '_config.yaml', '_config.toml'],
  buildCommand: 'jekyll build',
  themeDecidesHeadline: true,
  slotSelectors: ['.post-content', '.page__content', '.e-content'],
  async shape(files, config) {
    const data = await files.data(config);
    const source = text(data.source) ?? '.';
    const style = text(data.permalink) ?? 'date';
    const pattern = STYLES[style] ?? style;
    const collections = text(data.collections_dir)?.replace(/\/*$/, '/') ?? '';
    const placeOf = (stem: string): { path: string; collection?: string; rest?: string } => {
      const path = stem.startsWith(`${collections}_`) ? stem.slice(collections.length) : stem;
      const [, collection, rest] = /^_([^/]+)\/(.*)/.exec(path) ?? [];
      return { path, collection, rest };
    };
    const anchored = (globs: string[]): string[] => globs.map((glob) => `./${glob.replace(/\.(md|markdown)$/, '')}`);
    return {
      url: text(data.url),
      base: text(data.baseurl),
      sources: [source],
      outputs: [text(data.destination) ?? '_site'],
      statics: [source],
      overrides: source,
      templates: texts([data.layouts_dir, data.includes_dir]).map((folder) => `${source}/${folder}`),
      routes({ stem, frontMatter }) {
        const { path, collection, rest } = placeOf(stem);
        const isPost = POST.test(path);
        // With no front matter a file is only copied, unless a plugin says otherwise.
        if (!frontMatter && !isPost) return [];
        const own = withDefaults(data, stem, isPost ? 'posts' : (collection ?? 'pages'), frontMatter ?? {});
        const permalink =
          text(own.permalink) ?? text(at(data, 'collections', isPost ? 'posts' : (collection ?? ''), 'permalink'));
        if (isPost) return postRoutes(permalink ?? pattern, path, own);
        const [, name] = splitName(path);
        const page = path.replace(/^_/, '');
        const usual =
          pattern.endsWith('/') || name === 'index'
            ? [asFolder(page), `${page}.html`]
            : [`${page}.html`, asFolder(page)];
        const values = {
          collection,
          path: rest ?? path,
          name,
          basename: name,
          title: text(own.slug) ?? name,
          output_ext: '.html',
        };
        return [...(permalink ? fillPermalink(permalink, values) : []), ...usual];
      },
      whyUnpublished({ stem, frontMatter }) {
        const { path, collection } = placeOf(stem);
        if (frontMatter?.published === false && !data.unpublished)
          return 'its front matter says that it is not published';
        if (frontMatter?.redirect_to) return REDIRECT;
        if (/(^|\/)_drafts\//.test(path)) return data.show_drafts ? undefined : DRAFT;
        if (matchesGlobs(anchored(texts(data.include)), stem)) return undefined;
        if (matchesGlobs(anchored([...ALWAYS_EXCLUDED, ...texts(data.exclude)]), stem)) return EXCLUDED;
        if (POST.test(path) || (collection && at(data, 'collections', collection, 'output') === true)) return undefined;
        if (collection && at(data, 'collections', collection) !== undefined) return 'its collection has no output';
        return isUnderscored(path) ? PARTIAL : undefined;
      },
    };
  },
};
