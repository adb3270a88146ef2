import { antora } from './antora';
import { astro } from './astro';
import { docusaurus } from './docusaurus';
import { eleventy } from './eleventy';
import { gatsby, next, nuxt, svelteKit } from './frameworks';
import type { Generator } from './generator';
import { hexo } from './hexo';
import { hugo } from './hugo';
import { jekyll } from './jekyll';
import { mdbook } from './mdbook';
import { mkdocs, zensical } from './mkdocs';
import { sphinx } from './sphinx';
import { vitepress } from './vitepress';
import { zola } from './zola';

/** Where two share a file's name, the one that can tell its own comes first. */
export const GENERATORS: readonly Generator[] = [
  mkdocs,
  zensical,
  docusaurus,
  astro,
  vitepress,
  eleventy,
  next,
  gatsby,
  svelteKit,
  nuxt,
  sphinx,
  mdbook,
  antora,
  zola,
  hugo,
  hexo,
  jekyll,
];
