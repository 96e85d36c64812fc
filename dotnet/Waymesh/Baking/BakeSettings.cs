using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// The agent, and how to bake for it. Lengths are in the level's unit, and what is null is left to Waymesh. If none
    /// of the agent's four numbers is changed, a Quake map is baked for its player. Only voxels use the settings from
    /// <see cref="Cell"/> on.
    /// </summary>
    public sealed class BakeSettings
    {
        /// <summary>How far the agent keeps from walls and drops. Default: 0.4.</summary>
        public double? Radius { get; set; }

        /// <summary>The headroom that it needs. Default: 1.8.</summary>
        public double? Height { get; set; }

        /// <summary>The highest step that it takes. Default: 0.4.</summary>
        public double? Climb { get; set; }

        /// <summary>The steepest ground that it walks on, in degrees. Default: 45.</summary>
        public double? Slope { get; set; }

        /// <summary>How the ground is found.</summary>
        public Method Method { get; set; } = Method.Auto;

        /// <summary>The up direction. Default: +y, or +z for a Quake map.</summary>
        public Vector3? Up { get; set; }

        /// <summary>A tile's side. 0 makes one tile. Default: about 77 radii.</summary>
        public double? TileSize { get; set; }

        /// <summary>Gaps in the ground up to this wide are bridged. Default: 0.44 radii, or 0 for voxels.</summary>
        public double? Gap { get; set; }

        /// <summary>Whether ground inside closed solids stays walkable.</summary>
        public bool Hollow { get; set; }

        /// <summary>
        /// Keeps only the islands nearest to these points, and those that links lead to. Default: all.
        /// </summary>
        public Vector3[]? KeepNear { get; set; }

        /// <summary>
        /// They are painted into the tiles, in order. Unlike an edit, that cannot be taken off again.
        /// </summary>
        public Area[]? Areas { get; set; }

        /// <summary>Smaller islands are dropped. Default: about the square of the radius.</summary>
        public double? MinIslandArea { get; set; }

        /// <summary>The most vertices of a polygon. Default: any number.</summary>
        public int? MaxVertices { get; set; }

        /// <summary>A level with more cells is refused at once. Default: 2³⁴.</summary>
        public long? MaxCells { get; set; }

        /// <summary>How many threads bake. The result never depends on it. Default: all.</summary>
        public int? Threads { get; set; }

        /// <summary>A voxel's side. Default: about a quarter of the radius.</summary>
        public double? Cell { get; set; }

        /// <summary>The thinnest gap that voxels tell apart. Default: half a cell.</summary>
        public double? CellHeight { get; set; }

        /// <summary>
        /// Whether the agent steps onto steep things within its climb of the ground. Default: it does.
        /// </summary>
        public bool LowObstacleFilter { get; set; } = true;

        /// <summary>Whether the voxels at the edge of a drop are taken away. Default: they are.</summary>
        public bool LedgeFilter { get; set; } = true;

        /// <summary>Whether ground without headroom is taken away at once. Default: it is.</summary>
        public bool LowCeilingFilter { get; set; } = true;

        /// <summary>How the ground is divided into regions.</summary>
        public Partition Partition { get; set; }

        /// <summary>A smaller region joins a neighbour if it can. Default: 400 cells.</summary>
        public double? MergeRegionArea { get; set; }

        /// <summary>How far an outline may stray from the cells. Default: about half a cell.</summary>
        public double? MaxError { get; set; }

        /// <summary>The longest edge along a wall. Default: any length.</summary>
        public double? MaxEdgeLength { get; set; }

        /// <summary>How far apart the ground's height is sampled. With 0, it is not. Default: 4 cells.</summary>
        public double? DetailSpacing { get; set; }

        /// <summary>How far the surface may be from a sample. Default: the cell height.</summary>
        public double? DetailError { get; set; }

        internal unsafe WmBakeSettings* ToNative(Scratch scratch)
        {
            Native.wm_bake_settings_init(out WmBakeSettings own, (nuint)sizeof(WmBakeSettings));
            own.radius = Radius ?? own.radius;
            own.height = Height ?? own.height;
            own.climb = Climb ?? own.climb;
            own.slope = Slope ?? own.slope;
            own.method = (uint)Method;
            own.up = Values.Direction(Up, nameof(Up));
            own.tile_size = Values.Auto(TileSize, nameof(TileSize));
            own.gap = Values.Auto(Gap, nameof(Gap));
            own.min_island_area = Values.Auto(MinIslandArea, nameof(MinIslandArea));
            own.cell = Values.Auto(Cell, nameof(Cell));
            own.cell_height = Values.Auto(CellHeight, nameof(CellHeight));
            own.merge_region_area = Values.Auto(MergeRegionArea, nameof(MergeRegionArea));
            own.max_error = Values.Auto(MaxError, nameof(MaxError));
            own.max_edge_length = Values.Auto(MaxEdgeLength, nameof(MaxEdgeLength));
            own.detail_spacing = Values.Auto(DetailSpacing, nameof(DetailSpacing));
            own.detail_error = Values.Auto(DetailError, nameof(DetailError));
            own.hollow = Values.Bit(Hollow);
            own.low_obstacle_filter = Values.Bit(LowObstacleFilter);
            own.ledge_filter = Values.Bit(LedgeFilter);
            own.low_ceiling_filter = Values.Bit(LowCeilingFilter);
            own.partition = (uint)Partition;
            own.max_vertices = (uint)Values.Positive(MaxVertices, nameof(MaxVertices));
            own.max_cells = (ulong)Values.Positive(MaxCells, nameof(MaxCells));
            own.threads = (uint)Values.Count(Threads ?? 0, nameof(Threads));
            own.keep_near = scratch.Points(KeepNear);
            own.keep_near_count = (nuint)(KeepNear?.Length ?? 0);
            Area[] areas = Areas ?? Array.Empty<Area>();
            own.areas = scratch.Room<WmArea>(areas.Length);
            own.areas_count = (nuint)areas.Length;
            for (int index = 0; index < areas.Length; index++)
            {
                own.areas[index] = Errors.NotNull(areas[index], nameof(Areas)).ToNative(scratch);
            }
            return scratch.Copy(own);
        }

        internal static unsafe WmBakeSettings* ToNative(BakeSettings? settings, Scratch scratch) =>
            (settings ?? new BakeSettings()).ToNative(scratch);
    }
}
