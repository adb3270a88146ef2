import type { Rearrangement } from '../../../core/theme/rearranged';

/** `find` must occur once; any whitespace fits its whitespace. `$&` in `put` stands for what was found. */
export interface Replacement {
  find: string;
  put: string;
}

/** One file of a recipe. A file that the site has is only ever added to. */
export interface FileStep {
  /** From the folder where the generator looks for overrides. Further paths are other names for the same file. */
  paths: string[];
  /** The file, for a site that has none. Without it, the theme's own file is copied and gets the replacements. */
  text?: string;
  replacements?: Replacement[];
  /** Goes at the end of the site's own file, if that has `needs` and none of `unless`. */
  addition?: { text: string; needs: string; unless: string[] };
}

export type SettingStep =
  /** A key of a YAML configuration, which names the folder of overrides. It is set only if there is no such folder. */
  | { kind: 'overrides'; section: string; key: string; folder: string }
  /** Entries of an option in a call, in a configuration that is a script. */
  | { kind: 'option'; call: string; option: string; entries: Record<string, string> };

/** How to mend one fault of a theme that the author does not own. */
export interface Recipe {
  id: string;
  theme: string;
  /** The generator's name. */
  generator: string;
  /** The theme's versions on which a real site was built before and after. */
  triedWith: string[];
  /** How a built page gives the theme's version, and the oldest that has the parts which the recipe relies on. */
  version?: { after: string; least: string };
  /** A built page that it would mend has one of these in its markup. */
  signs: string[];
  /** It has this too, where other themes have those signs. */
  themeSign?: string;
  rules: string[];
  title: string;
  /** What it does to a built page, from which its gain is estimated. */
  effect: Rearrangement;
  /** What changes for visitors. */
  cost: string;
  /** Every file that it has written or changed holds this. */
  mark: string;
  files: FileStep[];
  setting?: SettingStep;
  /** What to do if the theme's files are to be copied, and are not in the project. */
  ifThemeIsElsewhere?: string;
}
