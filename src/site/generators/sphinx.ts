import { isProseLanguage } from '../paths';
import { matchesGlobs } from '../settings/globs';
import { asFolder, EXCLUDED, type Generator } from './generator';

const BUILD_FOLDERS = ['_build', 'build', '../build', '../_build'];

/** What a line of conf.py gives a name, as it is written. */
const assigned = (config: string, name: string): string =>
  new RegExp(String.raw`^${name}\s*=\s*(\[[^\]]*\]|.*)`, 'm').exec(config)?.[1] ?? '';

const stringsIn = (code: string): string[] => [...code.matchAll(/(['"])(.*?)\1/g)].map((match) => match[2]);

export const sphinx: Generator = {
  name: 'Sphinx',
  dialect: 'myst',
  configFiles: ['conf.py'],
  recognizes: (_path, config) => /^(project|extensions|html_theme|master_doc|root_doc)\b/m.test(config),
  hasOwnFolder: true,
  buildCommand: 'sphinx-build -M html . _build',
  helperPages: ['search', 'genindex', 'py-modindex'].flatMap((name) => [`${name}.html`, `${name}/index.html`]),
  slotSelectors: [],
  async shape(files, path) {
    const config = await files.text(path);
    const excluded = stringsIn(assigned(config, 'exclude_patterns')).map(
      (glob) => `./${glob.replace(/\.(rst|md)$/, '')}`,
    );
    return {
      url: stringsIn(assigned(config, 'html_baseurl')).at(0),
      sources: ['.'],
      outputs: [...BUILD_FOLDERS.flatMap((folder) => [`${folder}/html`, `${folder}/dirhtml`]), '_build'],
      statics: stringsIn(assigned(config, 'html_extra_path')).map((extra) => extra.replace(/robots\.txt$/, '.')),
      templates: stringsIn(assigned(config, 'templates_path')),
      routes: ({ stem, language }) => (isProseLanguage(language) ? [`${stem}.html`, asFolder(stem)] : []),
      whyUnpublished: ({ stem }) => (matchesGlobs(excluded, stem) ? EXCLUDED : undefined),
    };
  },
};
