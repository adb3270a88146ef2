export interface Subscription {
  dispose(): void;
}

export class Emitter<Value = void> {
  private readonly listeners = new Set<(value: Value) => unknown>();

  readonly event = (listener: (value: Value) => unknown): Subscription => {
    this.listeners.add(listener);
    return { dispose: () => void this.listeners.delete(listener) };
  };

  fire(value: Value): void {
    for (const listener of [...this.listeners]) listener(value);
  }
}
