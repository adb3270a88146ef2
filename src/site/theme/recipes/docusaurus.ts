import { scripts } from '../../generators/generator';
import type { FileStep, Recipe } from './recipe';

const HELPER = `import {Children, cloneElement, isValidElement} from 'react';
import './contentFirst.css';

// Returns a layout with its sidebar as the last of its row. The stylesheet draws it where it was.
export default function contentFirst(element, Sidebar) {
  if (!isValidElement(element) || !element.props.children) return element;
  const children = Children.toArray(element.props.children);
  const sidebar = children.find((child) => child.type === Sidebar);
  if (sidebar) {
    const className = \`\${element.props.className} content-first\`;
    return cloneElement(element, {className}, [...children.filter((child) => child !== sidebar), sidebar]);
  }
  const isFrame = (child) => child.type === 'div';
  return cloneElement(element, {}, children.map((child) => (isFrame(child) ? contentFirst(child, Sidebar) : child)));
}
`;

const STYLE = `/* contentFirst.js puts the sidebar last in the source. */
.content-first > aside {
  order: -1;
}
`;

const wrapper = (component: string, sidebar: string): FileStep => ({
  paths: [`src/theme/${component}/index`, `src/theme/${component}`].flatMap((name) => [
    ...scripts(name),
    `${name}.jsx`,
    `${name}.tsx`,
  ]),
  text: `import Original from '@theme-original/${component}';
import Sidebar from '@theme/${sidebar}';
import contentFirst from '@site/src/theme/contentFirst';

export default function ContentFirstLayout(props) {
  return contentFirst(Original(props), Sidebar);
}
`,
});

export const docusaurus: Recipe = {
  id: 'docusaurus',
  theme: 'Docusaurus classic',
  generator: 'Docusaurus',
  triedWith: ['3.1.1', '3.10.2'],
  version: { after: 'Docusaurus v', least: '3.0' },
  signs: ['theme-doc-sidebar-container', 'blog-wrapper'],
  rules: ['heavy-navigation', 'content-after-cutoff'],
  title: 'Put the sidebar after the content',
  effect: {
    moves: [
      { block: '.theme-doc-sidebar-container', after: 'main' },
      { block: '.row > aside.col', after: 'main' },
    ],
  },
  cost: 'With the theme’s own CSS, the pages look the same. The Tab key reaches the content before the sidebar.',
  mark: 'contentFirst',
  files: [
    { paths: ['src/theme/contentFirst.js'], text: HELPER },
    { paths: ['src/theme/contentFirst.css'], text: STYLE },
    wrapper('DocRoot/Layout', 'DocRoot/Layout/Sidebar'),
    wrapper('BlogLayout', 'BlogSidebar'),
  ],
};
