using System;
using System.Numerics;

namespace Waymesh
{
    // Tiles that come and go.
    public sealed unsafe partial class NavMesh
    {
        /// <summary>The tile over or under a point, whether or not there is such a tile.</summary>
        public Tile TileAt(Vector3 point)
        {
            Native.wm_mesh_tile_at(Handle, point, out WmTile tile);
            return Tile.Of(tile);
        }

        /// <summary>The tiles that it holds.</summary>
        public Tile[] GetLoadedTiles() => Tile.List(Handle, Native.wm_mesh_loaded_tiles);

        /// <summary>The tiles that exist and that it does not hold.</summary>
        public Tile[] GetUnloadedTiles() => Tile.List(Handle, Native.wm_mesh_unloaded_tiles);

        /// <summary>
        /// A tile, with no edits, as the bytes that <see cref="LoadTile"/> takes. It is null if the tile is not loaded.
        /// </summary>
        public byte[]? GetTileBytes(Tile tile)
        {
            byte[] bytes = Lists.ToArray<WmTile, byte>(
                tile.ToNative(), (own, list) => Native.wm_mesh_tile_bytes(Handle, own, list));
            return bytes.Length > 0 ? bytes : null;
        }

        /// <summary>Adds a tile, in place of any at its place, and tells which it is.</summary>
        public Tile LoadTile(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes)
            {
                Native.wm_mesh_load_tile(Handle, first, (nuint)bytes.Length, out WmTile tile);
                return Tile.Of(tile);
            }
        }

        /// <summary>Loads all of some tiles or none, which is faster than one by one.</summary>
        public void LoadTiles(params byte[][] tiles)
        {
            using var scratch = Scratch.Rent();
            WmBytes* all = scratch.Room<WmBytes>(Errors.NotNull(tiles, nameof(tiles)).Length);
            for (int index = 0; index < tiles.Length; index++)
            {
                all[index] = scratch.Bytes(Errors.NotNull(tiles[index], nameof(tiles)));
            }
            Native.wm_mesh_load_tiles(Handle, all, (nuint)tiles.Length);
        }

        /// <summary>
        /// Drops some tiles. A small sketch of each stays, which leads paths toward goals that are far off.
        /// </summary>
        public void UnloadTiles(params Tile[] tiles)
        {
            WmTile[] all = Array.ConvertAll(Errors.NotNull(tiles, nameof(tiles)), tile => tile.ToNative());
            fixed (WmTile* first = all) Native.wm_mesh_unload_tiles(Handle, first, (nuint)all.Length);
        }
    }
}
