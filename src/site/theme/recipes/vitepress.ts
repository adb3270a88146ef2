import { scripts } from '../../generators/generator';
import type { Recipe } from './recipe';

const CONFIG = String.raw`// Puts the default theme's sidebar after the content in the source. It is fixed to the window, so it stays where it was.
const contentFirst = {
  name: 'content-first',
  enforce: 'pre',
  transform(code, id) {
    if (!id.endsWith('/theme-default/Layout.vue')) return;
    return code.replace(/(<VPSidebar\b[^]*?<\/VPSidebar>)\s*(<VPContent\b[^]*?<\/VPContent>)/, '$2$1');
  },
};

export default { plugins: [contentFirst] };
`;

export const vitepress: Recipe = {
  id: 'vitepress',
  theme: 'VitePress’s default theme',
  generator: 'VitePress',
  triedWith: ['1.6.4'],
  version: { after: 'VitePress v', least: '1.0' },
  signs: ['VPSidebarNav'],
  rules: ['heavy-navigation', 'content-after-cutoff'],
  title: 'Put the sidebar after the content',
  effect: { moves: [{ block: '.VPSidebar', after: '.VPContent' }] },
  cost: 'With the theme’s own CSS, the pages look the same. The Tab key reaches the content before the sidebar.',
  mark: 'content-first',
  files: [{ paths: ['vite.config.mjs', ...scripts('vite.config')], text: CONFIG }],
};
