import { at, type Generator, text } from './generator';

export const antora: Generator = {
  name: 'Antora',
  dialect: 'commonmark',
  configFiles: ['antora-playbook.yml', 'local-antora-playbook.yml'],
  buildCommand: 'npx antora antora-playbook.yml',
  slotSelectors: [],
  async shape(files, config) {
    const data = await files.data(config);
    return {
      url: text(at(data, 'site', 'url')),
      sources: ['.'],
      outputs: [text(at(data, 'output', 'dir')) ?? 'build/site'],
      statics: [],
      // The address starts with the component and its version, which a branch may decide. The page's text finds them.
      routes({ stem }) {
        const [, module, page] = /(?:^|\/)modules\/([^/]+)\/pages\/(.*)/.exec(stem) ?? [];
        return page ? [`${module === 'ROOT' ? '' : module}/${page}.html`] : [];
      },
      whyUnpublished: ({ stem }) =>
        /(^|\/)modules\/[^/]+\/pages\//.test(stem) ? undefined : 'it is in no module’s pages folder',
    };
  },
};
