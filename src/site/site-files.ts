import { errorMessage } from '../core/text';
import type { FileCache } from './file-cache';
import { scripts, type SiteFiles } from './generators/generator';
import { dirname, resolve } from './paths';
import { Script } from './script-config';

const RELATIVE_IMPORT = /(?:from|import|require\()\s*['"](\.{1,2}\/[^'"]+)['"]/g;
const MOST_SCRIPTS = 40;

/** A configuration that cannot be read. */
export class BadConfiguration extends Error {}

/** Reads a site's configuration for its generator. */
export function siteFiles(cache: FileCache, root: string): SiteFiles {
  async function read<Value>(
    given: string,
    parse: (text: string, path: string) => Promise<Value> | Value,
  ): Promise<Value> {
    const path = resolve(root, given);
    try {
      return await parse(given && (await cache.hasFile(path)) ? (await cache.text(path)).text : '', path);
    } catch (error) {
      const cause = errorMessage(error)
        .split('\n')[0]
        .replace(/[.:]?$/, '.');
      throw new BadConfiguration(`The configuration ${path} cannot be read. ${cause}`);
    }
  }

  const text = (path: string): Promise<string> => read(path, (content) => content);

  async function script(first: string): Promise<Script> {
    const paths = new Set([resolve(root, first)]);
    let code = '';
    for (const path of paths) {
      const own = await text(path);
      code += `${own};\n`;
      for (const [, name] of own.matchAll(RELATIVE_IMPORT)) {
        const stem = resolve(dirname(path), name).replace(/\.[cm]?[jt]s$/, '');
        const imported = await cache.firstFile([...scripts(stem), ...scripts(`${stem}/index`)]);
        if (imported && paths.size < MOST_SCRIPTS) paths.add(imported);
      }
    }
    return new Script(code);
  }

  return {
    list: async (folder) => [...(await cache.list(resolve(root, folder))).keys()],
    text,
    // The parsers are loaded on first use, so that the editor starts without them.
    data: (given) =>
      read(given, async (content, path) =>
        content ? (await import('./config-data')).parseConfigData(path, content) : {},
      ),
    script,
  };
}

/** For the shape that a generator has by default. */
export const NO_FILES: SiteFiles = {
  list: () => Promise.resolve([]),
  text: () => Promise.resolve(''),
  data: () => Promise.resolve({}),
  script: () => Promise.resolve(new Script('')),
};
