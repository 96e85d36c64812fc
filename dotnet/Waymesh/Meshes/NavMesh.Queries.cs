using System.Numerics;

namespace Waymesh
{
    // Questions about places. None makes garbage.
    public sealed partial class NavMesh
    {
        /// <summary>The nearest point of the mesh, or null if none is that near.</summary>
        public Hit? Nearest(Vector3 point, double maxDistance = double.PositiveInfinity, Filter? filter = null)
        {
            Native.wm_nearest_with(Handle, point, maxDistance, filter?.Handle, out WmHit hit);
            return hit.found ? new Hit(hit) : null;
        }

        /// <summary>The first ground at or straight under a point, or null.</summary>
        public Hit? FloorUnder(Vector3 point, double maxDrop = double.PositiveInfinity)
        {
            Native.wm_floor_under(Handle, point, maxDrop, out WmHit hit);
            return hit.found ? new Hit(hit) : null;
        }

        /// <summary>The first ground along a ray through space, as for a click, or null.</summary>
        public Hit? Pick(Vector3 origin, Vector3 direction, double maxDistance = double.PositiveInfinity)
        {
            Native.wm_pick(Handle, origin, direction, maxDistance, out WmHit hit);
            return hit.found ? new Hit(hit) : null;
        }

        /// <summary>
        /// The nearest wall on a point's storey, or null. Ground that the filter avoids has walls round it.
        /// </summary>
        public Hit? NearestWall(Vector3 point, double maxDistance = double.PositiveInfinity, Filter? filter = null)
        {
            Native.wm_nearest_wall_with(Handle, point, maxDistance, filter?.Handle, out WmHit hit);
            return hit.found ? new Hit(hit) : null;
        }

        /// <summary>
        /// Moves along the ground toward a point, sliding along walls. It gives null only if there is no ground.
        /// </summary>
        public Hit? Slide(Vector3 from, Vector3 to, Filter? filter = null)
        {
            Native.wm_slide_with(Handle, from, to, filter?.Handle, out WmHit hit);
            return hit.found ? new Hit(hit) : null;
        }

        /// <summary>
        /// Goes straight along the ground as far as the first wall, and tells whether it got to its target. The end is
        /// null only if there is no ground. The start snaps to the nearest ground, however far that is.
        /// </summary>
        public bool HasLineOfSight(Vector3 from, Vector3 to, out Hit? end, Filter? filter = null)
        {
            Native.wm_ray_with(Handle, from, to, filter?.Handle, out WmHit hit, out Flag isClear);
            end = hit.found ? new Hit(hit) : null;
            return isClear;
        }

        /// <summary>Whether the surface is within a distance of a point.</summary>
        public bool Contains(Vector3 point, double tolerance)
        {
            Native.wm_contains(Handle, point, tolerance, out Flag isOnMesh);
            return isOnMesh;
        }

        /// <summary>Whether a walk joins two points. It takes no search, and heeds no link.</summary>
        public bool SameIsland(Vector3 one, Vector3 other)
        {
            Native.wm_same_island(Handle, one, other, out Flag isJoined);
            return isJoined;
        }
    }

    /// <summary>A place that a query found.</summary>
    public readonly struct Hit
    {
        internal Hit(in WmHit own)
        {
            Point = own.point;
            Normal = own.normal;
            Distance = own.distance;
        }

        /// <summary>On the mesh.</summary>
        public Vector3 Point { get; }

        /// <summary>A wall's level normal, or zero if there is no wall.</summary>
        public Vector3 Normal { get; }

        /// <summary>From the point that was asked about. For a wall, it is seen from above.</summary>
        public double Distance { get; }
    }
}
