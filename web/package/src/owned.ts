// What every object that holds WebAssembly memory has in common.

/// <reference lib="esnext.disposable" preserve="true" />

/**
 * An object that holds WebAssembly memory. Call `free()` when you are done with it, or declare it with `using`.
 * Otherwise the memory comes back only some time after the garbage collector has taken the object.
 */
export abstract class Owned {
  #held: { free(): void } | undefined;

  protected constructor(held: { free(): void }) {
    this.#held = held;
  }

  /** Gives its memory back. Any further use throws, except to free it again. */
  free(): void {
    this.#held?.free();
    this.#held = undefined;
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** @internal */
  protected held(name: string): unknown {
    if (!this.#held) throw new Error(`this ${name} has been freed`);
    return this.#held;
  }
}
