import ignore from 'ignore';
import { dirname, isInside, join } from '../paths';
import {
  asFolder,
  at,
  type Data,
  dateParts,
  DRAFT,
  entriesOf,
  EXCLUDED,
  fillPermalink,
  type Generator,
  isData,
  merged,
  type SiteFiles,
  type SiteShape,
  slugOf,
  splitName,
  text,
  texts,
} from './generator';

const MOST_INHERITED = 8;
const ALWAYS_EXCLUDED = '.*\n/templates/\n';

async function withInherited(files: SiteFiles, path: string, depth = 0): Promise<Data> {
  const data = await files.data(path);
  const parent = depth < MOST_INHERITED && text(data.INHERIT);
  return parent ? merged(await withInherited(files, join(dirname(path), parent), depth + 1), data) : data;
}

/** The folder of Material's blog, if the site has one. */
function blogFolder({ plugins }: Data): string | undefined {
  const listed = Array.isArray(plugins) ? (plugins as unknown[]) : [plugins];
  const all = listed.flatMap((plugin): [string, unknown][] =>
    typeof plugin === 'string' ? [[plugin, {}]] : entriesOf(plugin),
  );
  const blog = all.find(([name]) => /^(material\/)?blog$/.test(name));
  return blog && (text(at(blog[1], 'blog_dir')) ?? 'blog');
}

function shapeOf(data: Data): SiteShape {
  const docs = text(data.docs_dir) ?? 'docs';
  const blog = blogFolder(data);
  const isPost = (stem: string): boolean => blog !== undefined && isInside(join(blog, 'posts'), stem);
  const matcher = (patterns: string): ((stem: string) => boolean) => {
    const rules = ignore({ allowRelativePaths: true }).add(patterns);
    return (stem) => rules.ignores(`${stem}.md`);
  };
  const isExcluded = matcher(ALWAYS_EXCLUDED + (text(data.exclude_docs) ?? ''));
  const isDraft = matcher(text(data.draft_docs) ?? '');
  return {
    url: text(data.site_url),
    sources: [docs],
    outputs: [text(data.site_dir) ?? 'site'],
    statics: [docs],
    overrides: text(at(data, 'theme', 'custom_dir')),
    templates: texts(at(data, 'theme', 'custom_dir')),
    routes({ stem, frontMatter }) {
      let page = stem.replace(/(^|\/)README$/i, '$1index');
      if (isPost(stem)) {
        const slug = text(frontMatter?.slug) ?? slugOf(text(frontMatter?.title) ?? splitName(stem)[1]);
        const date = dateParts(at(frontMatter, 'date', 'created') ?? frontMatter?.date);
        page = fillPermalink(`${blog}/:year/:month/:day/:slug`, { ...date, slug }).at(0) ?? page;
      }
      return [data.use_directory_urls === false ? `${page}.html` : asFolder(page)];
    },
    whyUnpublished({ stem, frontMatter }) {
      if (isDraft(stem) || (isPost(stem) && frontMatter?.draft === true)) return DRAFT;
      return isExcluded(stem) ? EXCLUDED : undefined;
    },
  };
}

export const mkdocs: Generator = {
  name: 'MkDocs',
  dialect: 'mkdocs',
  configFiles: ['mkdocs.yml', 'mkdocs.yaml'],
  buildCommand: 'mkdocs build',
  helperPages: ['search.html'],
  slotSelectors: ['article.md-content__inner', '[role=main] > .section', '[role=main]'],
  shape: async (files, config) => shapeOf(await withInherited(files, config)),
};

export const zensical: Generator = {
  ...mkdocs,
  name: 'Zensical',
  configFiles: ['zensical.toml'],
  buildCommand: 'zensical build',
  async shape(files, config) {
    const data = await files.data(config);
    return shapeOf(isData(data.project) ? data.project : data);
  },
};
