import { lastOf } from '../core/lists';
import { type ScriptValue, scriptValues } from '../core/source/script';

/** The literal values of a configuration that is written in JavaScript. */
export class Script {
  private readonly values: ScriptValue[];

  constructor(readonly code: string) {
    this.values = scriptValues(code);
  }

  /** The value at exactly these keys. */
  own(...path: string[]): string | undefined {
    const found = this.values.find((value) => value.path.join('\n') === path.join('\n'));
    return found && String(found.value);
  }

  /** The values whose keys end in these, at any depth. */
  all(...path: string[]): string[] {
    const endsSo = (value: ScriptValue): boolean => value.path.slice(-path.length).join('\n') === path.join('\n');
    return this.values.filter(endsSo).map(({ value }) => String(value));
  }

  nested(...path: string[]): string | undefined {
    return this.all(...path).at(0);
  }

  /** The keys and the values of the object at a key. */
  entries(key: string): [string, string][] {
    return this.values
      .filter(({ path }) => path.at(-2) === key)
      .map(({ path, value }) => [lastOf(path), String(value)]);
  }
}
