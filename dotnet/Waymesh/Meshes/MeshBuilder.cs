using System;
using System.Collections.Generic;
using System.Numerics;

namespace Waymesh
{
    /// <summary>Collects polygons that already are the ground an agent's centre may be on.</summary>
    public sealed unsafe class MeshBuilder : IDisposable
    {
        /// <summary>A builder with no polygons.</summary>
        public MeshBuilder(ImportSettings? settings = null)
        {
            using var scratch = Scratch.Rent();
            Handle = Native.wm_builder_new_with(ImportSettings.ToNative(settings, scratch));
        }

        internal WmBuilder Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>Adds a polygon, which may be concave and may have holes.</summary>
        public void Add(ReadOnlySpan<Vector3> outline, byte area = 0, params Vector3[][] holes)
        {
            using var scratch = Scratch.Rent();
            var points = new List<Vector3>(outline.ToArray());
            nuint* sizes = scratch.Room<nuint>(1 + Errors.NotNull(holes, nameof(holes)).Length);
            sizes[0] = (nuint)outline.Length;
            for (int index = 0; index < holes.Length; index++)
            {
                Vector3[] hole = Errors.NotNull(holes[index], nameof(holes));
                points.AddRange(hole);
                sizes[1 + index] = (nuint)hole.Length;
            }
            Native.wm_builder_add(Handle, scratch.Points(points.ToArray()), sizes, (nuint)(1 + holes.Length), area);
        }

        /// <summary>Makes a mesh of the polygons so far.</summary>
        public NavMesh Build() => new(Native.wm_builder_build(Handle));
    }
}
