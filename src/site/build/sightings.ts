import type { FileInfo } from '../files';

/** Open files are few. An audit's pages need not be remembered. */
const MOST_SOURCES = 200;

interface Sighting {
  page: string;
  /** Changes with every build of the page. */
  stamp: string;
  text: string;
  /** The text at the build before. */
  earlier?: string;
}

/** Remembers what each source said on disk when its built page was first seen, since that is most likely what was built. */
export class Sightings {
  private readonly bySource = new Map<string, Sighting>();

  /** The page that a source had last. An edit may leave too little of its text to find it by. */
  pageOf(source: string): string | undefined {
    return this.bySource.get(source)?.page;
  }

  /** The texts that a page may have been built from, likeliest first. */
  textsFor(source: string, page: string, { modified, size }: FileInfo, saved: string): string[] {
    const stamp = `${modified} ${size}`;
    const last = this.bySource.get(source);
    const sighting =
      last?.page === page && last.stamp === stamp ? last : { page, stamp, text: saved, earlier: last?.text };
    this.bySource.delete(source);
    this.bySource.set(source, sighting);
    const [oldest] = this.bySource.keys();
    if (this.bySource.size > MOST_SOURCES) this.bySource.delete(oldest);
    return [...new Set([sighting.text, saved, sighting.earlier ?? saved])];
  }
}
