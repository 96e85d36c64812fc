// Points and arrays, as the package takes and gives them.

/** How many numbers a mesh's points have. */
export type Dimensions = 2 | 3;

/** `[x, y, z]`, a typed array of three, or a vector of three.js or Babylon.js. In 2D, the same with no z. */
export type Point<D extends Dimensions = 3> =
  | ArrayLike<number>
  | (D extends 2
      ? { readonly x: number; readonly y: number }
      : { readonly x: number; readonly y: number; readonly z: number });

/** A point in something that belongs to no mesh yet. It must suit the mesh that it comes to. */
export type AnyPoint = Point<Dimensions>;

export type Pair = [x: number, y: number];

export type Triple = [x: number, y: number, z: number];

/** A point or a direction as the package gives it. An array of many has their coordinates one after the other. */
export type Vector<D extends Dimensions = 3> = D extends 2 ? Pair : Triple;

/** A tile's column and row, counted from the world's zero. With +y up, east is +x and north is -z. */
export interface TileKey {
  readonly east: number;
  readonly north: number;
}

/** A file's content. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** @internal */
export function toBytes(bytes: Bytes): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  throw new TypeError("bytes must be an ArrayBuffer or a Uint8Array");
}

/** @internal Refuses what a typed array would quietly turn into other numbers. */
export function checkNumbers(name: string, values: unknown, what: string, isGood: (value: number) => boolean): void {
  if (!Array.isArray(values) && !ArrayBuffer.isView(values)) throw new TypeError(`${name} must be an array of numbers`);
  const list = values as ArrayLike<unknown>;
  for (let index = 0; index < list.length; index++) {
    const value = list[index];
    if (typeof value !== "number" || !isGood(value)) throw new TypeError(`${name}[${String(index)}] must be ${what}`);
  }
}
