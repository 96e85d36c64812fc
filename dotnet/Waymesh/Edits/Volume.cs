using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>An upright solid, for an obstacle, an area or a goal.</summary>
    public sealed class Volume
    {
        private readonly Vector3[] points;

        /// <summary>All but the points.</summary>
        private readonly WmVolume shape;

        private Volume(Vector3[] points, WmVolume shape)
        {
            this.points = points;
            this.shape = shape;
        }

        /// <summary>
        /// The box between two opposite corners, turned about its middle by some degrees, counter-clockwise from above.
        /// </summary>
        public static Volume Box(Vector3 corner, Vector3 opposite, double turn = 0) =>
            new(new[] { corner, opposite }, new WmVolume { kind = (uint)VolumeKind.Box, turn = turn });

        /// <summary>A cylinder that stands with the middle of its base at a point.</summary>
        public static Volume Cylinder(Vector3 foot, double radius, double height) =>
            new(new[] { foot }, new WmVolume { kind = (uint)VolumeKind.Cylinder, radius = radius, height = height });

        /// <summary>
        /// What lies within an outline, from its lowest point up by a height. With none, it is on every storey.
        /// </summary>
        public static Volume Prism(ReadOnlySpan<Vector3> outline, double height = double.PositiveInfinity) =>
            new(outline.ToArray(), new WmVolume { kind = (uint)VolumeKind.Prism, height = height });

        internal unsafe WmVolume ToNative(Scratch scratch)
        {
            WmVolume own = shape;
            own.points = scratch.Points(points);
            own.count = (nuint)points.Length;
            return own;
        }
    }

    /// <summary>
    /// Paint for the ground within a volume. A <see cref="Filter"/> gives it a cost, or keeps out of it.
    /// </summary>
    public sealed class Area
    {
        private readonly Volume volume;
        private readonly byte? id;
        private readonly ushort flags;

        /// <summary>Gives the ground an area id, flags or both. With no id, it keeps its own.</summary>
        public Area(Volume volume, byte? id = null, ushort flags = 0)
        {
            this.volume = Errors.NotNull(volume, nameof(volume));
            this.id = id;
            this.flags = flags;
        }

        internal WmArea ToNative(Scratch scratch) =>
            new() { volume = volume.ToNative(scratch), id = id ?? -1, flags = flags };
    }
}
