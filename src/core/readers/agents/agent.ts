import type { PageElement } from '../../document/tree';
import type { ReaderFacts } from '../reader';

/** A reader that hands a page to a library, and gives its model what comes out. */
export interface Agent extends ReaderFacts {
  writesMarkdown: boolean;
  /** Elements that its library always leaves out. Their words could be taken for like ones that it keeps, as in tabs. */
  skips?: (element: PageElement) => boolean;
  convert(html: string): string;
  /** What stands before a window, and after one that leaves some of the text out. `next` is the next character's index. */
  header?(url: string): string;
  footer?(next: number): string;
}
