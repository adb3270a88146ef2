import type { Document } from '../document/document';
import type { MappedText } from '../document/mapped-text';
import type { PageElement, Tree } from '../document/tree';
import type { FileEdit, FileText, Origin } from '../origin';
import type { Language, Offset, Range } from '../types';
import type { FrontMatter } from './front-matter-block';

/** What is written on the two sides of some words. */
export interface Wrapper {
  open: string;
  close: string;
}

type PutComment = (text: string) => FileEdit;

/** Where comments can go so that they bear on one place, and what they then cover. */
export type CommentPlace =
  { covers: 'next-line' | 'line'; put: PutComment } | { covers: 'span'; put: PutComment; putEnd: PutComment };

export type HeadPart = 'title' | 'description';

/** How a source gives its page a title and a description. */
export interface Head {
  /** The title that the author wrote, or ''. */
  title(document: Document): string;
  /** Whether the published page may have a part that the Document lacks, from a template or a theme. */
  mayGet(part: HeadPart | 'headline', document: Document): boolean;
  /** Where a part is, or would go, if it has a place apart from the page's title. */
  placeOf(part: HeadPart, document: Document): Origin | undefined;
  set(part: HeadPart, text: string, document: Document): FileEdit | undefined;
}

/** Words that a page may print anywhere or nowhere: a value in the front matter, a parameter, a string in a script. */
export interface Phrase {
  text: string;
  origin: Origin;
  /** It is a value in the front matter. */
  isValue?: boolean;
}

/** What a source says, as HTML with no theme. It is aligned with the built page, or stands in where there is none. */
export interface Draft {
  file: FileText;
  bodyStart: Offset;
  html: MappedText;
  title?: Phrase;
  /** The words of its first H1. */
  headline?: string;
  description?: string;
  frontMatter: FrontMatter;
  phrases: Phrase[];
  /** Titles that code hands to a component. They may be a word or two, so they are known only when printed whole. */
  labels?: Phrase[];
  /** The parts that are published only if a condition, a shortcode or a component says so. */
  enclosures: Range[];
  /** When the usual layout prints the title as the H1. */
  printsTitle: 'always' | 'without-h1' | 'never';
}

/** A file's text in one language, and the little that can be written safely in any. */
export interface Source {
  readonly file: FileText;
  /** The syntax that an edit must be written in: some generators take `.md` for MDX. */
  readonly language: Language;
  readonly frontMatter: FrontMatter;
  /** Why the text could not be parsed in full. */
  readonly syntaxError?: string;
  /** There is none if the file is served as it is. */
  readonly draft?: Draft;
  readonly head: Head;
  /** There is none for a language that we only sketch. */
  readonly writer?: Writer;

  /** Adds a comment about the whole file, where it changes nothing that is published. */
  fileComment(text: string): FileEdit | undefined;
  setAttribute(element: PageElement, name: string, value: string): FileEdit | undefined;
  /** A shorthand has no way to say that an image is decoration. */
  imageForm(image: PageElement): 'tag' | 'shortcode' | 'shorthand';
  setAlt(image: PageElement, alt: string): FileEdit | undefined;
  /** The author wrote the element as running text, with no tag. */
  isRunningText(element: PageElement): boolean;
}

/** A source whose blocks are known well enough to add to them and to move them. */
export interface Writer extends Source {
  /** All that follows the front matter, if the file holds nothing but the page's content. */
  readonly body?: Origin;
  readonly paragraph: Wrapper;
  /** Whitespace written between two tags is published. */
  readonly keepsSpaceBetweenTags: boolean;

  /** The generator turns straight quotes and double hyphens into typographic marks. */
  readonly hasSmartPunctuation: boolean;
  /** Words as they must be written, so that they are not taken for markup. */
  escape(words: string): string;
  heading(level: number, words: string): string;
  link(href: string): Wrapper;
  /** Whether some written text holds inline markup other than tags. */
  holdsInlineMarks(written: string): boolean;
  comment(text: string): string;
  fileComment(text: string): FileEdit;
  /** The places to try for a comment about an offset, best first. `written` is the source's own tree. */
  commentPlaces(written: Tree, offset: Offset): CommentPlace[];
  setFrontMatter(key: string, value: string | string[]): FileEdit | undefined;
  setHeadingLevel(heading: PageElement, level: number): FileEdit[] | undefined;

  /** What goes between two blocks at a place. */
  separatorAt(offset: Offset): string;
  /** Whether an element's origin is all of it, so that it can be cut out. */
  isWholeBlock(element: PageElement): boolean;
  removeBlock(block: Origin): FileEdit;
  /** A block's text, as it must be written after a separator elsewhere. */
  movedBlock(block: Origin, separator: string): string;
}
