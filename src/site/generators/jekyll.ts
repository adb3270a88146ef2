import { asFolder, at, dateParts, fillPermalink, type Generator, slugOf, text } from './generator';

const STYLES: Readonly<Record<string, string>> = {
  date: '/:categories/:year/:month/:day/:title:output_ext',
  pretty: '/:categories/:year/:month/:day/:title/',
  none: '/:categories/:title:output_ext',
};

export const jekyll: Generator = {
  name: 'Jekyll',
  dialect: 'jekyll',
  configFiles: ['_config.yml', '_config.yaml', '_config.toml'],
  buildCommand: 'jekyll build',
  slotSelectors: ['.post-content', '.page__content', '.e-content'],
  shape: ({ data }) => ({
    url: text(data.url),
    base: text(data.baseurl),
    sources: text(data.source) ?? '.',
    outputs: [text(data.destination) ?? '_site'],
    statics: [text(data.source) ?? '.'],
    routes(path, frontMatter) {
      const style = text(data.permalink) ?? 'date';
      const pattern = STYLES[style] ?? style;
      const own = text(frontMatter.permalink);
      const [, above = '', date, name] =
        /^(.*\/)?_(?:posts|drafts)\/(?:.*\/)?(\d{4}-\d\d-\d\d-)?(.*)$/.exec(path) ?? [];
      if (name !== undefined) {
        const listed = [frontMatter.categories ?? [], frontMatter.category ?? []]
          .flat()
          .flatMap((names) => text(names)?.split(Array.isArray(frontMatter.categories) ? '/' : ' ') ?? []);
        const title = text(frontMatter.slug) ?? name;
        const values = {
          ...dateParts(frontMatter.date ?? date),
          title,
          slug: slugOf(title),
          output_ext: '.html',
          categories: (above + listed.join('/')).toLowerCase(),
        };
        return [
          ...fillPermalink(own ?? pattern, values),
          ...fillPermalink(own ?? pattern, { ...values, ...dateParts(date) }),
        ];
      }
      const [, collection, rest] = /^_([^/]+)\/(.*)/.exec(path) ?? [];
      const forCollection = collection && text(at(data, 'collections', collection, 'permalink'));
      const last = path.split('/').at(-1);
      const page = path.replace(/^_/, '');
      const usual =
        pattern.endsWith('/') || last === 'index' ? [asFolder(page), `${page}.html`] : [`${page}.html`, asFolder(page)];
      return [
        ...((own ?? forCollection)
          ? fillPermalink((own ?? forCollection)!, {
              collection,
              path: rest,
              name: last,
              title: last,
              output_ext: '.html',
            })
          : []),
        ...usual,
      ];
    },
  }),
};
