import type { Recipe } from './recipe';

const BLOCKS = `{# The sidebars follow the content in the source, and are drawn where they were. #}
{% set content_first = namespace(is_printed=false) %}
{% block styles %}
  {{ super() }}
  <style>
    .md-sidebar--primary { order: -1; }
    @media screen and (min-width: 76.25em) {
      .md-content:has(~ .md-sidebar--primary:not([hidden])) > .md-content__inner { margin-inline-start: 1.2rem !important; }
      .md-content:has(~ .md-sidebar--secondary:not([hidden])) > .md-content__inner { margin-inline-end: 1.2rem !important; }
    }
  </style>
{% endblock %}
{# A page with a template of its own, such as a blog's, may replace the container. It keeps the usual order. #}
{% block site_nav %}
  {% if content_first.is_printed or (page and page.meta.template) %}{{ super() }}{% endif %}
{% endblock %}
{% block container %}
  {{ super() }}
  {% if not (page and page.meta.template) %}
    {% set content_first.is_printed = true %}{{ self.site_nav() }}
  {% endif %}
{% endblock %}
`;

export const material: Recipe = {
  id: 'material',
  theme: 'Material for MkDocs',
  generator: 'MkDocs',
  triedWith: ['9.7.6'],
  // Older versions may lack the block `container`, and would lose their sidebars.
  version: { after: 'mkdocs-material-', least: '9.0' },
  signs: ['mkdocs-material-'],
  rules: ['heavy-navigation', 'content-after-cutoff'],
  title: 'Put the sidebars after the content',
  effect: {
    moves: [
      { block: '.md-sidebar--primary', after: '.md-content' },
      { block: '.md-sidebar--secondary', after: '.md-content' },
    ],
  },
  cost: 'With the theme’s own CSS, the pages look the same. The Tab key reaches the content before the sidebars.',
  mark: 'content_first',
  files: [
    {
      paths: ['main.html'],
      text: `{% extends "base.html" %}\n\n${BLOCKS}`,
      addition: { text: BLOCKS, needs: 'base.html', unless: ['block styles', 'block site_nav', 'block container'] },
    },
  ],
  setting: { kind: 'overrides', section: 'theme', key: 'custom_dir', folder: 'overrides' },
};
