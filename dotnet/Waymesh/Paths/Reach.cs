using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>The ground that can be walked to from one point within a cost, on the mesh as it was.</summary>
    public sealed class Reach : IDisposable
    {
        /// <summary>Finds it. With no filter, the cost is a walking distance.</summary>
        public Reach(NavMesh mesh, Vector3 from, double maxCost, Filter? filter = null) =>
            Handle = Native.wm_reach_new(Errors.NotNull(mesh, nameof(mesh)).Handle, from, maxCost, filter?.Handle);

        internal WmReach Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>The cost to a point, or infinity if it is out of reach. This takes no search.</summary>
        public double CostTo(Vector3 point)
        {
            Native.wm_reach_cost(Handle, point, out double cost);
            return cost;
        }

        /// <summary>Each polygon of which some part is in reach, with the cost to its nearest point.</summary>
        public (PolygonId Polygon, double Cost)[] GetPolygons() =>
            Lists.Read<WmReach, WmReached>(Handle, Native.wm_reach_polygons)
                .Map(own => (new PolygonId(own.polygon), own.cost));
    }
}
