import { version } from '../../package.json';
import { errorMessage } from '../core/text';
import type { Pool } from '../worker/pool';
import { EXIT, UsageError } from './arguments';
import { audit } from './audit';
import { compare } from './compare';
import { diff } from './diff';
import { HELP } from './help';
import { queries } from './queries';
import { find, read } from './read';
import { recipe } from './recipe';
import { print, warn } from './terminal';

const COMMANDS = new Map(Object.entries({ read, find, audit, recipe, diff, compare, queries }));

/** A reader such as `head` may close the pipe early. The command still ends with its own status. */
function onOutputError(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE' || error.code === 'ERR_STREAM_DESTROYED') return;
  warn(`The output cannot be written: ${error.message}`);
  process.exit(EXIT.failed);
}

/** Gives the exit status. */
export async function runCommand(pool: Pool, [name, ...rest]: string[]): Promise<number> {
  process.stdout.on('error', onOutputError);
  const flags = [name, ...rest.slice(0, rest.includes('--') ? rest.indexOf('--') : undefined)];
  const asksForHelp = name === 'help' || flags.includes('--help') || flags.includes('-h');
  if (asksForHelp || name === '--version') {
    print(asksForHelp ? HELP : version);
    return EXIT.clean;
  }
  try {
    const command = COMMANDS.get(name);
    if (!command)
      throw new UsageError(
        `${name ? `There is no command "${name}"` : 'Give a command'}: use read, find, audit, recipe, diff, compare or queries.`,
      );
    return await command(pool, rest);
  } catch (error) {
    warn(errorMessage(error) + (error instanceof UsageError ? ' See first-read --help.' : ''));
    return EXIT.failed;
  }
}
