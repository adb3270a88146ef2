import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { listWords } from '../core/text';
import { disk } from '../site/disk';
import { encode } from '../site/encoding';
import { readTextFile } from '../site/file-cache';
import { causeOf } from '../site/files';
import { dirname, join } from '../site/paths';
import type { FileChange } from '../site/theme/change';
import { describeChange } from '../site/theme/patch';
import { openRecipes, recipeChange } from '../site/theme/recipe-changes';
import { RECIPES } from '../site/theme/recipes';
import type { Recipe } from '../site/theme/recipes/recipe';
import type { Pool } from '../worker/pool';
import { EXIT, oneOf, parseArguments, UsageError } from './arguments';
import { isReadOnly, rewriteFile } from './rewrite-file';
import { print } from './terminal';
import { Workspace } from './workspace';

/** Makes sure that a file can be written, and returns the function that writes it. */
async function prepare({ path, old, text }: FileChange, name: string): Promise<() => void> {
  if (old === undefined)
    return () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: 'wx' });
    };
  const { encoding } = await readTextFile(disk, path);
  const [before, after] = [encode({ text: old, encoding }), encode({ text, encoding })];
  if (isReadOnly(path)) throw new Error(`${name}: the file is read-only, so nothing was changed.`);
  if (Buffer.compare(before, readFileSync(path)))
    throw new Error(
      `${name}: the file has changed, or has bytes that are not valid ${encoding}, so nothing was changed.`,
    );
  return () => rewriteFile(path, after, before);
}

/** New files come first, so that a failure leaves no setting that names a missing one. */
async function apply(files: FileChange[], show: (path: string) => string): Promise<void> {
  const ordered = files.toSorted((a, b) => Number(a.old !== undefined) - Number(b.old !== undefined));
  const writes = await Promise.all(ordered.map((file) => prepare(file, show(file.path))));
  ordered.forEach(({ path, old }, i) => {
    try {
      writes[i]();
    } catch (error) {
      throw new Error(`${show(path)} cannot be written: ${causeOf(error)}.`, { cause: error });
    }
    print(`${old === undefined ? 'Added' : 'Changed'} ${show(path)}`);
  });
}

/** With no id, every recipe is asked for. */
const askedFor = (recipes: readonly Recipe[], id: string | undefined): Recipe[] =>
  recipes.filter((known) => !id || known.id === id);

/** Why there is no change to offer. `open` holds the recipes that have not been applied. */
function whyNone(id: string | undefined, generator: string, open: Recipe[]): string {
  const asked = askedFor(RECIPES, id);
  const applied = asked.filter((known) => known.generator === generator && !open.includes(known));
  if (applied.length) return applied.map((known) => `The recipe ${known.id} has been applied.`).join(' ');
  if (!id)
    return 'There is no recipe for this site’s theme. An audit names the templates to change, if they are yours.';
  const [{ theme, triedWith }] = asked;
  return `No built page has the markup that ${id} is for. It was tried with ${theme} ${listWords(triedWith)}.`;
}

export async function recipe(pool: Pool, argv: string[]): Promise<number> {
  const args = parseArguments('recipe', argv, ['id', 'apply']);
  const { values, positionals } = args;
  const id = oneOf(
    'id',
    values.id,
    RECIPES.map((known) => known.id),
  );
  if (positionals.length > 1) throw new UsageError('recipe takes one folder.');
  const [given = '.'] = positionals;
  const workspace = new Workspace(pool, args);
  const { project, show } = workspace;
  const folder = workspace.absolute(given);
  await workspace.checkSettings(folder);
  const { site } = await project.locate(join(folder, '-'), folder);
  const { generator, output, problem } = site;
  if (problem) throw new Error(problem);
  if (!generator) throw new Error(`${given}: this is no generator’s site. Give the folder that has its configuration.`);
  if (!output) throw new Error(`${given}: the site is not built. Run “${generator.buildCommand}” first.`);

  const recipes = askedFor(await openRecipes(project.cache, site), id);
  const changes = (await Promise.all(recipes.map((open) => recipeChange(pool, project.cache, site, open)))).flatMap(
    (change) => change ?? [],
  );
  if (!changes.length) {
    print(whyNone(id, generator.name, recipes));
    return EXIT.clean;
  }
  for (const change of changes) print(describeChange(change, show));
  const ready = changes.filter(({ obstacle }) => !obstacle);
  if (!values.apply) {
    if (ready.length) print('Nothing was changed. Add --apply to write these files.');
    return EXIT.clean;
  }
  await apply(
    ready.flatMap(({ files }) => files),
    show,
  );
  if (ready.length) print(`Now run “${generator.buildCommand}”.`);
  return ready.length === changes.length ? EXIT.clean : EXIT.failed;
}
