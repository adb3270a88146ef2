import { fill, h } from '../dom';

const OVERSCAN = 8;

export interface Rows {
  count: number;
  /** A guess at a row's height, which is corrected once the row has been drawn. */
  estimate(index: number): number;
  draw(index: number): HTMLElement;
}

/** A scrolling list that draws only the rows in sight. Rows may differ in height, since a narrow column wraps them. */
export class VirtualList {
  private readonly window = h('div', { class: 'rows' });
  private readonly spacer = h('div', { class: 'spacer' }, this.window);
  private rows: Rows = { count: 0, estimate: () => 0, draw: () => h('div') };
  private heights = new Float32Array();
  private tops = new Float64Array(1);
  private drawn = new Map<number, HTMLElement>();
  /** Where we last put the scrollbar. A scroll event that reports this place is our own echo. */
  private placedAt = -1;

  constructor(
    readonly element: HTMLElement,
    onUserScroll: (topRow: number) => void,
  ) {
    element.append(this.spacer);
    element.addEventListener('scroll', () => {
      const isEcho = Math.abs(element.scrollTop - this.placedAt) < 1;
      this.render();
      if (!isEcho) onUserScroll(this.topRow);
    });
    let width = 0;
    new ResizeObserver(() => {
      if (width === element.clientWidth) this.render();
      else this.show(this.rows);
      width = element.clientWidth;
    }).observe(element);
  }

  get topRow(): number {
    return this.rowAt(this.element.scrollTop + 1);
  }

  get pageRows(): number {
    return Math.max(1, this.rowAt(this.element.scrollTop + this.element.clientHeight) - this.topRow - 1);
  }

  /** Shows new rows, and keeps the top row where it is. */
  show(rows: Rows): void {
    const anchor = this.topRow;
    const offset = this.element.scrollTop - this.tops[anchor];
    this.rows = rows;
    this.heights = Float32Array.from({ length: rows.count }, (_, i) => rows.estimate(i));
    this.sum();
    this.place(this.tops[Math.min(anchor, rows.count)] + offset);
    this.redraw();
  }

  redraw(): void {
    this.render(true);
  }

  reveal(row: number, where: 'top' | 'nearest' | 'centre-if-hidden'): void {
    // The second round uses the heights that the first one measured.
    for (let round = 0; round < 2 && row < this.rows.count; round++) {
      const { scrollTop, clientHeight } = this.element;
      const [top, bottom] = [this.tops[row], this.tops[row + 1]];
      if (where !== 'top' && top >= scrollTop && bottom <= scrollTop + clientHeight) return;
      if (where === 'centre-if-hidden') this.place(top - clientHeight / 3);
      else this.place(where === 'top' || top < scrollTop ? top : bottom - clientHeight);
      this.render();
    }
  }

  private rowAt(y: number): number {
    let [low, high] = [0, this.rows.count - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.tops[middle] <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private sum(): void {
    this.tops = new Float64Array(this.rows.count + 1);
    for (let i = 0; i < this.rows.count; i++) this.tops[i + 1] = this.tops[i] + this.heights[i];
    this.spacer.style.height = `${this.tops[this.rows.count]}px`;
  }

  private place(y: number): void {
    this.element.scrollTop = y;
    this.placedAt = this.element.scrollTop;
  }

  /** A row that looks as it did stays in the page, so the browser lays out and paints only the others. */
  private rowFor(index: number, mayHaveChanged: boolean): HTMLElement {
    const old = this.drawn.get(index);
    if (old && !mayHaveChanged) return old;
    const row = this.rows.draw(index);
    if (old?.isEqualNode(row)) return old;
    old?.replaceWith(row);
    return row;
  }

  private render(mayHaveChanged = false): void {
    const { scrollTop, clientHeight } = this.element;
    const anchor = this.topRow;
    const first = Math.max(0, anchor - OVERSCAN);
    const last = Math.min(this.rows.count - 1, this.rowAt(scrollTop + clientHeight) + OVERSCAN);
    const drawn = new Map<number, HTMLElement>();
    for (let i = first; i <= last; i++) drawn.set(i, this.rowFor(i, mayHaveChanged));
    if (drawn.size !== this.window.childElementCount || [...drawn.keys()].some((i) => !this.drawn.has(i)))
      fill(this.window, ...drawn.values());
    this.drawn = drawn;
    let isChanged = false;
    for (const [i, row] of drawn) {
      const { height } = row.getBoundingClientRect();
      if (!height || Math.abs(height - this.heights[i]) < 0.5) continue;
      this.heights[i] = height;
      isChanged = true;
    }
    if (isChanged) {
      const before = this.tops[anchor];
      this.sum();
      if (this.tops[anchor] !== before) this.place(scrollTop + this.tops[anchor] - before);
    }
    this.window.style.transform = `translateY(${this.tops[first]}px)`;
  }
}
