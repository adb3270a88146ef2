import { join } from 'node:path';
import { ROOT } from './programs.mjs';

const frontMatter = (title, body, more = '') => `---\ntitle: ${title}\n${more}---\n\n${body}`;
const withH1 = (title, body) => `# ${title}\n\n${body}`;

const layout = ({ title, menu, content }) => `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${title} | The Bakery</title></head>
<body>
  <header><a href="/"><img src="/logo.png"></a> <nav><ul>${menu}</ul></nav></header>
  <main>
    <article>
      <h1>${title}</h1>
      <p>By the night shift, 3 May 2026</p>
      ${content}
      <p class="thanks">Thank you for reading to the end of this page.</p>
    </article>
  </main>
  <footer>The Bakery, since 1926</footer>
</body>
</html>
`;

const PRICE = 'A loaf costs six euros this week.';

export const hugo = {
  name: 'Hugo',
  program: 'hugo',
  build: 'hugo --quiet',
  files: {
    'hugo.toml':
      'baseURL = "https://bakery.example/"\ntitle = "The Bakery"\ndisableKinds = ["taxonomy", "term", "RSS", "sitemap"]\n[permalinks]\nposts = "/:year/:filename/"\n',
    'layouts/_default/single.html': layout({
      title: '{{ .Title }}',
      menu: '{{ range site.RegularPages }}<li><a href="{{ .RelPermalink }}">{{ .Title }}</a></li>\n{{ end }}',
      content: '{{ .Content }}',
    }),
    'layouts/shortcodes/price.html': `<div class="price">${PRICE}</div>`,
  },
  page: (name, title, body) => ({
    path: `content/posts/${name}.md`,
    text: frontMatter(title, body, 'date: 2024-05-03\n'),
    built: `public/2024/${name}/index.html`,
  }),
  special:
    '{{< price "rye" >}}\n\n{{< figure src="/crumb.jpg" alt="An even crumb" caption="After a day" >}}\n\nSee [the first loaf]({{< ref "loaf-0.md" >}}).',
  specialText: PRICE,
  url: 'https://bakery.example/2024/rye/',
};

export const jekyll = {
  name: 'Jekyll',
  program: 'jekyll',
  build: 'jekyll build --quiet',
  files: {
    '_config.yml': 'url: https://bakery.example\n',
    '_layouts/post.html': layout({
      title: '{{ page.title }}',
      menu: '{% for post in site.posts %}<li><a href="{{ post.url }}">{{ post.title }}</a></li>\n{% endfor %}',
      content: '<div class="text">{{ content }}</div>',
    }),
    '_includes/price.html': `<div class="price">${PRICE}</div>`,
  },
  page: (name, title, body) => ({
    path: `_posts/2024-05-03-${name}.md`,
    text: frontMatter(title, body, 'layout: post\ncategories: bread\n'),
    built: `_site/bread/2024/05/03/${name}.html`,
  }),
  special:
    '{% include price.html %}\n\n![](/crumb.jpg){: alt="An even crumb"}\n\n{% comment %}Not yet.{% endcomment %}\nSee [the shop]({{ "/shop" | relative_url }}) for {% raw %}`{{ more }}`{% endraw %}.',
  specialText: PRICE,
  url: 'https://bakery.example/bread/2024/05/03/rye.html',
};

export const mkdocs = {
  name: 'MkDocs',
  program: 'mkdocs',
  build: 'mkdocs build --quiet',
  files: {
    'mkdocs.yml':
      'site_name: The Bakery\nsite_url: https://bakery.example/docs/\ntheme:\n  name: material\n  font: false\nextra:\n  key: !ENV [NO_SUCH_KEY, none]\nmarkdown_extensions:\n  - admonition\n  - attr_list\n  - toc:\n      permalink: true\n',
    'docs/index.md': '# Welcome\n\nThese are the notes of a small bakery.\n',
  },
  page: (name, title, body) => ({
    path: `docs/${name}.md`,
    text: withH1(title, body),
    built: `site/${name}/index.html`,
  }),
  special: `!!! note "Price"\n\n    ${PRICE}\n\n![](crumb.jpg){ alt="An even crumb" }`,
  specialText: PRICE,
  url: 'https://bakery.example/docs/rye/',
};

export const eleventy = {
  name: 'Eleventy',
  program: 'node',
  build: `node "${join(ROOT, 'node_modules/@11ty/eleventy/cmd.cjs')}" --quiet`,
  files: {
    'eleventy.config.cjs': `module.exports = (config) => {\n  config.addShortcode('price', () => 'six euros');\n  return { dir: { input: 'src', output: 'www' } };\n};\n`,
    'src/_includes/post.njk': layout({
      title: '{{ title }}',
      menu: '{% for post in collections.all %}<li><a href="{{ post.url }}">{{ post.data.title }}</a></li>\n{% endfor %}',
      content: '{{ content | safe }}',
    }),
  },
  page: (name, title, body) => ({
    path: `src/${name}.md`,
    text: frontMatter(title, body, 'layout: post.njk\n'),
    built: `www/${name}/index.html`,
  }),
  special: 'A loaf costs {% price %} this week.',
  specialText: PRICE,
  url: 'https://example.com/rye/',
};

const manifest = (more) => JSON.stringify({ name: 'bakery', private: true, ...more });

export const docusaurus = {
  name: 'Docusaurus',
  packages: '@docusaurus/core@3 @docusaurus/preset-classic@3 react@18 react-dom@18',
  build: 'npx docusaurus build',
  files: {
    'package.json': manifest(),
    'docusaurus.config.js':
      "module.exports = { title: 'The Bakery', url: 'https://bakery.example', baseUrl: '/', onBrokenLinks: 'ignore', presets: [['classic', { blog: false }]] };\n",
    'src/Price.js': `export default () => <div className="price">${PRICE}</div>;\n`,
  },
  page: (name, title, body) => ({
    path: `docs/01-${name}.md`,
    text: frontMatter(title, body),
    built: `build/docs/${name}/index.html`,
  }),
  special: "import Price from '@site/src/Price';\n\n<Price />\n\n:::tip\n\nWait a day before you cut it.\n\n:::",
  specialText: PRICE,
  url: 'https://bakery.example/docs/rye',
};

export const starlight = {
  name: 'Starlight',
  packages: 'astro@5 @astrojs/starlight@0.36',
  build: 'npx astro build',
  files: {
    'package.json': manifest({ type: 'module' }),
    'astro.config.mjs':
      "import starlight from '@astrojs/starlight';\nexport default { site: 'https://bakery.example', integrations: [starlight({ title: 'The Bakery', pagefind: false })] };\n",
    'src/content.config.ts':
      "import { defineCollection } from 'astro:content';\nimport { docsLoader } from '@astrojs/starlight/loaders';\nimport { docsSchema } from '@astrojs/starlight/schema';\nexport const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };\n",
    'src/Price.astro': `<div class="price">${PRICE}</div>\n`,
  },
  page: (name, title, body) => ({
    path: `src/content/docs/${name}.mdx`,
    text: frontMatter(title, body),
    built: `dist/${name}/index.html`,
  }),
  special: "import Price from '../../Price.astro';\n\n<Price />\n\n:::tip\nWait a day before you cut it.\n:::",
  specialText: PRICE,
  url: 'https://bakery.example/rye/',
};

export const vitepress = {
  name: 'VitePress',
  packages: 'vitepress@1',
  build: 'npx vitepress build',
  files: {
    'package.json': manifest({ type: 'module' }),
    '.vitepress/config.mjs':
      "export default { title: 'The Bakery', sitemap: { hostname: 'https://bakery.example' }, themeConfig: { sidebar: Array.from({ length: 24 }, (_, i) => ({ text: 'Loaf ' + i, link: '/loaf-' + i })) } };\n",
  },
  page: (name, title, body) => ({
    path: `${name}.md`,
    text: withH1(title, body),
    built: `.vitepress/dist/${name}.html`,
  }),
  special: `::: tip Price\n${PRICE}\n:::\n\nIt rests for {{ 12 * 2 }} hours in a cloth.`,
  specialText: 'It rests for 24 hours',
  url: 'https://bakery.example/rye.html',
};

export const next = {
  name: 'Next.js',
  packages: 'next@15 @next/mdx@15 @mdx-js/loader@3 @mdx-js/react@3 remark-gfm@4 react@19 react-dom@19',
  build: 'npx next build',
  files: {
    'package.json': manifest(),
    'next.config.mjs':
      "import mdx from '@next/mdx';\nimport gfm from 'remark-gfm';\nexport default mdx({ options: { remarkPlugins: [gfm] } })({ output: 'export', pageExtensions: ['js', 'mdx'] });\n",
    'mdx-components.js': `export const useMDXComponents = () => ({ Price: () => <div className="price">${PRICE}</div> });\n`,
    'app/layout.js':
      "export const metadata = { title: 'The Bakery', metadataBase: new URL('https://bakery.example') };\nexport default ({ children }) => <html><body><nav><ul>{Array.from({ length: 24 }, (_, i) => <li key={i}><a href={'/loaf-' + i}>Loaf {i}</a></li>)}</ul></nav><main>{children}</main><footer>The Bakery</footer></body></html>;\n",
  },
  page: (name, title, body) => ({ path: `app/${name}/page.mdx`, text: withH1(title, body), built: `out/${name}.html` }),
  special: '<Price />',
  specialText: PRICE,
  url: 'https://bakery.example/rye',
};
