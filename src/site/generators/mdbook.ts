import { safeDecodeUri } from '../../core/text';
import { join } from '../paths';
import { at, type Generator, text } from './generator';

export const mdbook: Generator = {
  name: 'mdBook',
  dialect: 'mdbook',
  configFiles: ['book.toml'],
  buildCommand: 'mdbook build',
  helperPages: ['toc.html', 'print.html'],
  slotSelectors: ['main'],
  async shape(files, config) {
    const data = await files.data(config);
    const source = text(at(data, 'book', 'src')) ?? 'src';
    const output = text(at(data, 'build', 'build-dir')) ?? 'book';
    const summary = await files.text(`${source}/SUMMARY.md`);
    const chapters = new Set(
      [...summary.matchAll(/\]\(<?([^()<>]+)\.md>?\)/g)].map(([, path]) => join(safeDecodeUri(path))),
    );
    return {
      base: text(at(data, 'output', 'html', 'site-url')),
      sources: [source],
      outputs: [`${output}/html`, output],
      statics: [source],
      routes: ({ stem }) => [`${stem.replace(/(^|\/)README$/i, '$1index')}.html`],
      whyUnpublished: ({ stem }) => (chapters.has(stem) ? undefined : 'it is not a chapter in SUMMARY.md'),
    };
  },
};
