import { astro } from './astro';
import { docusaurus } from './docusaurus';
import { eleventy } from './eleventy';
import type { Generator } from './generator';
import { hugo } from './hugo';
import { jekyll } from './jekyll';
import { mkdocs } from './mkdocs';
import { next } from './next';
import { vitepress } from './vitepress';

export const GENERATORS: readonly Generator[] = [mkdocs, docusaurus, astro, vitepress, eleventy, next, hugo, jekyll];
