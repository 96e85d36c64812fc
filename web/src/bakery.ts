// The page's end of the worker.

import type { Jobs, Reply } from "./worker.js";

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export class Bakery {
  onProgress: (share: number) => void = () => undefined;
  onWarning: (message: string) => void = () => undefined;
  #worker = this.#start();
  #waiting: Waiting[] = [];
  #level: ArrayBuffer | undefined;

  /** A file that cannot be read leaves the level before it open. */
  async open(bytes: ArrayBuffer): Promise<ReturnType<Jobs["open"]>> {
    const level = await this.ask("open", bytes);
    this.#level = bytes;
    return level;
  }

  ask<Job extends keyof Jobs>(job: Job, ...inputs: Parameters<Jobs[Job]>): Promise<ReturnType<Jobs[Job]>> {
    this.#worker.postMessage({ job, inputs });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Ends all work that is under way. A busy worker hears no message, so a new one takes its place. */
  interrupt(): void {
    if (this.#waiting.length > 0) this.#restart();
  }

  #restart(): void {
    this.#worker.terminate();
    this.#rejectAll(new DOMException("newer work took its place", "AbortError"));
    this.#worker = this.#start();
    // It was read before, so this fails only by being interrupted in turn.
    if (this.#level) this.ask("open", this.#level).catch(() => undefined);
  }

  #rejectAll(error: Error): void {
    for (const waiting of this.#waiting.splice(0)) waiting.reject(error);
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.#rejectAll(new Error("the worker could not be started"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) this.onProgress(data.progress);
      else if ("warning" in data) this.onWarning(data.warning);
      else if ("error" in data) this.#waiting.shift()?.reject(new Error(data.error));
      else this.#waiting.shift()?.resolve(data.result);
      if ("isFatal" in data && data.isFatal) this.#restart();
    };
    return worker;
  }
}
