// Gets at a module's file, wherever the package runs.

/** The WebAssembly itself, or where to fetch it. */
export type Source = URL | string | Response | BufferSource | WebAssembly.Module;

/** @internal The same module, as something that can be fetched or compiled. */
export async function opened(source: Source): Promise<Source> {
  if (!(source instanceof URL)) return source;
  if (source.protocol === "file:" && "process" in globalThis) {
    // Node cannot fetch a file.
    const files = (await unbundled("node:fs/promises")) as { readFile(file: URL): Promise<BufferSource> };
    return files.readFile(source);
  }
  // The development server of Vite 7 moves a package's code into its cache, and leaves its other files behind.
  const [server, file] = source.href.split("node_modules/.vite/");
  if (server === undefined || file === undefined) return source;
  return ((await unbundled(`${server}@id/waymesh/${file}?import&url`)) as { default: string }).default;
}

/** A name that is not a literal keeps bundlers from looking for the module. */
function unbundled(name: string): Promise<unknown> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name);
}
