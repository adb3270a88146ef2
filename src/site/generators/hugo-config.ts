import { at, type Data, entriesOf, merged, type SiteFiles, text, texts } from './generator';

export const HUGO_FORMATS = ['toml', 'yaml', 'yml', 'json'];

async function inFolder(files: SiteFiles, folder: string): Promise<Data> {
  let data: Data = {};
  for (const name of await files.list(folder)) {
    // Such as `params.toml`, or `languages.en.toml` for one language.
    const [, key, language, format] = /^([^.]+)(?:\.([^.]+))?\.(\w+)$/.exec(name) ?? [];
    if (!HUGO_FORMATS.includes(format)) continue;
    const own = await files.data(`${folder}/${name}`);
    const isWhole = key === 'hugo' || key === 'config' || at(own, key) || (language && key === 'languages');
    const keyed = isWhole ? own : { [key]: own };
    data = merged(data, language ? { languages: { [language]: keyed } } : keyed);
  }
  return data;
}

async function inRoot(files: SiteFiles, root: string): Promise<Data> {
  const names = await files.list(root);
  const main = ['hugo', 'config']
    .flatMap((name) => HUGO_FORMATS.map((format) => `${name}.${format}`))
    .find((name) => names.includes(name));
  const layers = [
    main ? await files.data(`${root}/${main}`) : {},
    await inFolder(files, `${root}/config/_default`),
    await inFolder(files, `${root}/config/production`),
  ];
  return layers.reduce(merged);
}

/** Where a site's themes may be in the project. A module is there only once it is vendored. */
export function themeFolders(data: Data): string[] {
  const imports = [at(data, 'module', 'imports') ?? []].flat().flatMap((module) => text(at(module, 'path')) ?? []);
  const folder = text(at(data, 'themesDir')) ?? 'themes';
  return [...texts(at(data, 'theme')), ...imports].flatMap((theme) => [`${folder}/${theme}`, `_vendor/${theme}`]);
}

/** A theme's example site lies inside the theme, and is told so only on the command line. */
export async function templateFolders(files: SiteFiles, data: Data): Promise<string[]> {
  const own = texts(at(data, 'layoutDir'));
  const themes = themeFolders(data).map((theme) => `${theme}/layouts`);
  const listings = await Promise.all(themes.map((folder) => files.list(folder)));
  const isExample = listings.flat().length === 0 && (await files.list('..')).includes('theme.toml');
  return [...own, ...(isExample ? ['../layouts'] : themes)];
}

/** The configuration of a production build. A theme's markup settings count only where the site lets them. */
export async function hugoConfig(files: SiteFiles): Promise<Data> {
  let data = await inRoot(files, '.');
  if ((at(data, 'markup', '_merge') ?? at(data, '_merge')) !== 'deep') return data;
  for (const theme of themeFolders(data))
    data = merged({ markup: at(await inRoot(files, theme), 'markup') ?? {} }, data);
  return data;
}

/** A folder of content, the language that it is in, and where it is mounted. */
export interface ContentFolder {
  folder: string;
  language?: string;
  under: string;
}

/** Mounts of content replace every `contentDir`, and the site's own serves only the languages that have none. */
export function contentFolders(data: Data): ContentFolder[] {
  const mounts = [at(data, 'module', 'mounts') ?? []].flat().flatMap((mount) => {
    const [, under] = /^content(?:\/|$)(.*)/.exec(text(at(mount, 'target')) ?? '') ?? [];
    const folder = text(at(mount, 'source'));
    const language = text(at(mount, 'lang')) ?? texts(at(mount, 'sites', 'matrix', 'languages')).at(0);
    return folder && under !== undefined ? { folder, language, under } : [];
  });
  if (mounts.length) return mounts;
  const disabled = texts(at(data, 'disableLanguages'));
  const languages = entriesOf(at(data, 'languages')).filter(
    ([language, own]) => at(own, 'disabled') !== true && !disabled.includes(language),
  );
  const ofLanguages = languages.flatMap(([language, own]) => {
    const folder = text(at(own, 'contentDir'));
    return folder ? { folder, language, under: '' } : [];
  });
  if (languages.length && ofLanguages.length === languages.length) return ofLanguages;
  return [...ofLanguages, { folder: text(at(data, 'contentDir')) ?? 'content', under: '' }];
}
