import type { Recipe } from './recipe';

const FRAME = `---
// The header and the sidebar follow the content in the source. Both are fixed to the window, so they stay where they were.
import Frame from '@astrojs/starlight/components/PageFrame.astro';
---

<div class="page ContentFirst">
	<div class="main-frame"><slot /></div>
	<Frame {...Astro.props}>
		<slot name="header" slot="header" />
		<slot name="sidebar" slot="sidebar" />
	</Frame>
</div>

<style>
	.ContentFirst {
		display: flex;
		flex-direction: column;
		min-height: 100vh;
	}
	.ContentFirst > :global(.page) {
		order: -1;
		min-height: 0;
	}
	.ContentFirst > :global(.page > .main-frame) {
		display: none;
	}
	.main-frame {
		padding-top: calc(var(--sl-nav-height) + var(--sl-mobile-toc-height));
		padding-inline-start: var(--sl-content-inline-start);
	}
</style>
`;

const COLUMNS = `---
// The columns are laid out twice: first for the content, then for the table of contents, which is fixed to the window.
import Columns from '@astrojs/starlight/components/TwoColumnContent.astro';
---

<div class="ContentFirst"><Columns {...Astro.props}><slot /></Columns></div>
<Columns {...Astro.props}><slot name="right-sidebar" slot="right-sidebar" /></Columns>

<style>
	.ContentFirst :global(.right-sidebar-container) {
		visibility: hidden;
	}
</style>
`;

export const starlight: Recipe = {
  id: 'starlight',
  theme: 'Starlight',
  generator: 'Astro',
  triedWith: ['0.30.3', '0.36', '0.41.7'],
  version: { after: 'Starlight v', least: '0.30' },
  signs: ['starlight__sidebar'],
  rules: ['heavy-navigation', 'content-after-cutoff'],
  title: 'Put the header, the sidebar and the contents after the content',
  effect: {
    moves: [
      { block: 'header.header', after: '.main-frame' },
      { block: 'nav.sidebar', after: '.main-frame' },
      { block: '.right-sidebar-container', after: '.main-pane' },
    ],
  },
  cost: 'With the theme’s own CSS, the pages look the same. The Tab key reaches the content before the search box and the sidebar. A plugin that replaces PageFrame or TwoColumnContent gives way to these files.',
  mark: 'ContentFirst',
  files: [
    { paths: ['src/components/ContentFirstFrame.astro'], text: FRAME },
    { paths: ['src/components/ContentFirstColumns.astro'], text: COLUMNS },
  ],
  setting: {
    kind: 'option',
    call: 'starlight',
    option: 'components',
    entries: {
      PageFrame: './src/components/ContentFirstFrame.astro',
      TwoColumnContent: './src/components/ContentFirstColumns.astro',
    },
  },
};
