import { escapeRegExp, lineEnding } from '../../core/text';
import type { FileCache } from '../file-cache';
import { join, relative, resolve } from '../paths';
import type { Site } from '../site';
import type { FileChange } from './change';
import { themesOf } from './overrides';
import type { FileStep, Recipe, Replacement, SettingStep } from './recipes/recipe';

/** What a recipe would do to one site. With no files and no obstacle, it has been applied. */
export interface Plan {
  files: FileChange[];
  obstacles: string[];
  /** The theme's own files are not those that the recipe was made for. */
  isOtherTheme: boolean;
}

const fitting = (words: string): RegExp => new RegExp(words.split(/\s+/).map(escapeRegExp).join('\\s*'), 'g');

function replaced(text: string, replacements: Replacement[] | undefined): string | undefined {
  if (!replacements) return undefined;
  let result = text;
  for (const { find, put } of replacements) {
    if (result.match(fitting(find))?.length !== 1) return undefined;
    result = result.replace(fitting(find), put.replaceAll('\n', lineEnding(text)));
  }
  return result;
}

function extended(text: string, addition: FileStep['addition']): string | undefined {
  if (!addition || !text.includes(addition.needs) || addition.unless.some((words) => fitting(words).test(text)))
    return undefined;
  return text + `${/\n$/.test(text) ? '' : '\n'}\n${addition.text}`.replaceAll('\n', lineEnding(text));
}

class Planner implements Plan {
  readonly files: FileChange[] = [];
  readonly obstacles: string[] = [];
  isOtherTheme = false;

  constructor(
    private readonly cache: FileCache,
    private readonly site: Site,
    private readonly recipe: Recipe,
  ) {}

  async addFile(folder: string, step: FileStep): Promise<void> {
    const paths = step.paths.map((path) => join(folder, path));
    const own = await this.cache.firstFile(paths);
    if (own) await this.changeOwn(own, step);
    else if (step.text) this.files.push({ path: paths[0], text: step.text });
    else await this.copyFromTheme(folder, step);
  }

  async addSetting(setting: SettingStep): Promise<void> {
    const { config: path = '', shape, root } = this.site;
    if (setting.kind === 'overrides' && shape?.overrides) return;
    const old = (await this.cache.textIfAny(path)) ?? '';
    if (setting.kind === 'option' && old.includes(this.recipe.mark)) return;
    // The parsers are loaded on first use, so that the editor starts without them.
    const { withOptionEntries, withYamlKey } = await import('./config-edits');
    const text =
      setting.kind === 'option'
        ? withOptionEntries(old, setting.call, setting.option, setting.entries)
        : withYamlKey(old, setting.section, setting.key, setting.folder);
    if (text) this.files.push({ path, old, text });
    else
      this.obstacles.push(
        `In ${this.name(path)}, ${describe(setting)} by hand: it is set already, or is written in a way that cannot be changed safely.`,
      );
    if (setting.kind === 'overrides' && (await this.cache.has(join(root, setting.folder))))
      this.obstacles.push(
        `The folder ${setting.folder} exists but is not in use, and its files would come into use too.`,
      );
  }

  private async changeOwn(path: string, step: FileStep): Promise<void> {
    const old = (await this.cache.textIfAny(path)) ?? '';
    if (old.includes(this.recipe.mark)) return;
    const text = replaced(old, step.replacements) ?? extended(old, step.addition);
    if (text) return void this.files.push({ path, old, text });
    this.obstacles.push(
      `${this.name(path)} is your own override, so it is left as it is. Work the change into it by hand.`,
    );
    if (step.text) this.files.push({ path, text: step.text });
    else await this.copyFromTheme(this.site.root, step);
  }

  private async copyFromTheme(folder: string, { paths, replacements }: FileStep): Promise<void> {
    const { theme, triedWith, ifThemeIsElsewhere = '' } = this.recipe;
    for (const themeFolder of themesOf(this.site)) {
      for (const name of paths) {
        const path = join(themeFolder, name);
        const original = await this.cache.textIfAny(path);
        if (original === undefined) continue;
        const text = replaced(original, replacements);
        if (text) this.files.push({ path: join(folder, name), text, copiedFrom: { path, text: original } });
        else
          this.obstacles.push(
            `${this.name(path)} is not as it is in ${theme} ${triedWith.at(-1)}, so the change does not fit it.`,
          );
        this.isOtherTheme ||= !text;
        return;
      }
    }
    this.obstacles.push(`The theme’s ${paths[0]} is not in the project. ${ifThemeIsElsewhere}`.trim());
  }

  private name(path: string): string {
    return relative(this.site.root, path);
  }
}

function describe(setting: SettingStep): string {
  if (setting.kind === 'overrides') return `set ${setting.section}.${setting.key} to ${setting.folder}`;
  return `add ${JSON.stringify(setting.entries)} to the ${setting.option} of ${setting.call}()`;
}

export function planOf(cache: FileCache, site: Site, recipe: Recipe): Promise<Plan> {
  return cache.remember(`plan ${recipe.id}`, site.root, async () => {
    const { files, setting } = recipe;
    const planner = new Planner(cache, site, recipe);
    const folder = site.shape?.overrides ?? (setting?.kind === 'overrides' ? setting.folder : '.');
    for (const step of files) await planner.addFile(resolve(site.root, folder), step);
    if (setting) await planner.addSetting(setting);
    return planner;
  });
}
