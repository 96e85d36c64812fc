using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// A level that changes. It bakes just the tiles that are affected, always to the same bytes as
    /// <see cref="Level.Bake(BakeSettings)"/>.
    /// </summary>
    public sealed unsafe class TiledLevel : IDisposable
    {
        /// <summary>
        /// Copies a level and sorts it into tiles. It bakes nothing, and takes every tile to be up to date.
        /// </summary>
        public TiledLevel(Level level, BakeSettings? settings = null)
        {
            using var scratch = Scratch.Rent();
            WmBakeSettings* own = BakeSettings.ToNative(settings, scratch);
            Handle = Native.wm_tiled_level_new(Errors.NotNull(level, nameof(level)).Handle, own);
        }

        internal WmTiledLevel Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>Adds all of a level, with its names.</summary>
        public void Add(Level level) => Native.wm_tiled_level_add(Handle, Errors.NotNull(level, nameof(level)).Handle);

        /// <summary>Removes everything of a name.</summary>
        public void Remove(string name)
        {
            using var scratch = Scratch.Rent();
            Native.wm_tiled_level_remove(Handle, scratch.Text(name, nameof(name)));
        }

        /// <summary>Moves everything of a name from where it is now.</summary>
        public void Transform(string name, Matrix4x4 transform)
        {
            using var scratch = Scratch.Rent();
            Native.wm_tiled_level_transform(Handle, scratch.Text(name, nameof(name)), scratch.Matrix(transform));
        }

        /// <summary>The tiles that have changed since the last rebake that was applied.</summary>
        public Tile[] GetOutdatedTiles() => Tile.List(Handle, Native.wm_tiled_level_outdated);

        /// <summary>Bakes those tiles and puts them into a mesh, which keeps its edits.</summary>
        public void Update(NavMesh mesh) =>
            Native.wm_tiled_level_update(Handle, Errors.NotNull(mesh, nameof(mesh)).Handle);

        /// <summary>
        /// Copies out the work of baking them, for another thread. They stay outdated until it is applied.
        /// </summary>
        public Rebake BeginRebake() => new(Native.wm_rebake_new(Handle));

        /// <summary>
        /// Puts the tiles of a rebake that has run into the mesh. Rebakes may come in any order, or never. One that is
        /// older than another that was applied changes nothing, and gives false.
        /// </summary>
        public bool Apply(Rebake rebake, NavMesh mesh)
        {
            WmRebake baked = Errors.NotNull(rebake, nameof(rebake)).Handle;
            Native.wm_tiled_level_apply(Handle, baked, Errors.NotNull(mesh, nameof(mesh)).Handle, out Flag isApplied);
            return isApplied;
        }

        /// <summary>A mesh in which every tile of the level is unloaded.</summary>
        public NavMesh CreateUnloadedMesh() => new(Native.wm_tiled_level_unloaded_mesh(Handle));

        /// <summary>Bakes one tile, to the bytes that <see cref="NavMesh.LoadTile"/> takes.</summary>
        public byte[] BakeTile(Tile tile)
        {
            using WmTileJob job = Native.wm_tile_job_new(Handle, tile.ToNative());
            return Lists.ToArray<WmTileJob, byte>(job, Native.wm_tile_job_bake);
        }
    }

    /// <summary>
    /// The baking that brings a mesh up to date with a <see cref="TiledLevel"/> as it was. It can run while that goes
    /// on changing.
    /// </summary>
    public sealed class Rebake : IDisposable
    {
        internal Rebake(WmRebake handle) => Handle = handle;

        internal WmRebake Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>Bakes its tiles. Any thread may call this, once.</summary>
        public void Run() => Native.wm_rebake_run(Handle);
    }
}
