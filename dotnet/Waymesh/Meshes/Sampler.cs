using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// Draws random points, uniform by area, from a mesh as it was. Making one visits all of its ground, so keep it.
    /// </summary>
    public sealed unsafe class Sampler : IDisposable
    {
        /// <summary>
        /// One for the whole mesh, or for the ground in a sphere, or on the island of a point, or both.
        /// </summary>
        public Sampler(
            NavMesh mesh, ulong seed, (Vector3 Center, double Radius)? within = null, Vector3? reachableFrom = null)
        {
            WmPoint center = within?.Center ?? default, start = reachableFrom ?? default;
            Handle = Native.wm_sampler_new(
                Errors.NotNull(mesh, nameof(mesh)).Handle,
                within is null ? null : &center,
                within?.Radius ?? 0,
                reachableFrom is null ? null : &start,
                seed);
        }

        /// <summary>One for the ground that is in reach.</summary>
        public Sampler(Reach reach, ulong seed) =>
            Handle = Native.wm_reach_sampler(Errors.NotNull(reach, nameof(reach)).Handle, seed);

        internal WmSampler Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>Its next point, or null if it has no ground.</summary>
        public Vector3? Next()
        {
            Span<WmPoint> point = stackalloc WmPoint[1];
            return Native.wm_sampler_draw(Handle, point) > 0 ? (Vector3)point[0] : null;
        }
    }
}
