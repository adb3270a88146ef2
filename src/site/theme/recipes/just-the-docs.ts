import type { Recipe } from './recipe';

const LAYOUT = `---
layout: vendor/compress
---

{%- comment -%}
  The sidebar follows the content in the source, and is drawn where it was.
  An empty one keeps its old place, since the theme's CSS finds the content by it.
{%- endcomment -%}
{%- assign content_first_tag = '<header class="side-bar">' -%}
{%- unless content contains content_first_tag -%}
  {%- assign content_first_tag = '<div class="side-bar">' -%}
{%- endunless -%}
{%- assign content_first_main = '<div class="main" id="top">' -%}
{%- assign content_first_top = content | split: content_first_main | first -%}
{%- if content_first_top contains content_first_tag and content contains content_first_main -%}
  {%- assign content_first_head = content_first_top | split: content_first_tag | first -%}
  {%- assign content_first_sidebar = content_first_top | remove_first: content_first_head -%}
  {%- assign content_first_rest = content | remove_first: content_first_top | split: '</body>' -%}
  {%- capture content_first_print -%}<style media="print">.side-bar { z-index: -1 }</style></head>{%- endcapture -%}
  {{ content_first_head | replace_first: '</head>', content_first_print }}
  <div style="display: flex; flex-direction: column-reverse">
    <div>
      <div class="side-bar" style="display: none"></div>
      {%- for content_first_part in content_first_rest -%}
        {%- unless forloop.last -%}{%- unless forloop.first -%}</body>{%- endunless -%}{{ content_first_part }}{%- endunless -%}
      {%- endfor -%}
    </div>
    {{ content_first_sidebar | replace_first: 'class="side-bar"', 'class="side-bar" style="top: 0"' }}
  </div>
  </body>{{ content_first_rest | last }}
{%- else -%}
  {{ content }}
{%- endif -%}
`;

const TABLES = `---
layout: content_first
---

{{ content | replace: '<table', '<div class="table-wrapper"><table' | replace: '</table>', '</table></div>' }}
`;

export const justTheDocs: Recipe = {
  id: 'just-the-docs',
  theme: 'Just the Docs',
  generator: 'Jekyll',
  triedWith: ['0.3.3', '0.12.0'],
  signs: ['class="side-bar"'],
  themeSign: 'main-content-wrap',
  rules: ['heavy-navigation', 'content-after-cutoff'],
  title: 'Put the sidebar after the content',
  effect: { moves: [{ block: '.side-bar', after: '.main' }] },
  cost: 'With the theme’s own CSS, the pages look the same. The Tab key reaches the content before the site’s name and its menu.',
  mark: 'content_first',
  files: [
    { paths: ['_layouts/content_first.html'], text: LAYOUT },
    {
      paths: ['_layouts/table_wrappers.html'],
      text: TABLES,
      replacements: [{ find: 'layout: vendor/compress', put: 'layout: content_first' }],
    },
  ],
};
