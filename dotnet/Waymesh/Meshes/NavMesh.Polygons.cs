using System;
using System.Numerics;

namespace Waymesh
{
    // The polygons that a mesh is made of.
    public sealed partial class NavMesh
    {
        /// <summary>Every polygon.</summary>
        public Polygon[] GetPolygons() =>
            Array.ConvertAll(
                Lists.ToArray<WmMesh, WmPolygon>(Handle, Native.wm_mesh_polygons), own => new Polygon(own));

        /// <summary>Writes the polygons whose surface meets a box, and gives their number.</summary>
        public int CopyPolygons(Box bounds, Span<Polygon> buffer)
        {
            return Lists.Read<(WmMesh Mesh, Box Bounds), WmPolygon>(
                    (Handle, bounds),
                    static (own, list) => Native.wm_polygons_in(own.Mesh, own.Bounds.ToNative(), list))
                .CopyTo(buffer, static own => new Polygon(own));
        }

        /// <summary>The polygon that is nearest to a point, or null if none is that near.</summary>
        public Polygon? NearestPolygon(
            Vector3 point, double maxDistance = double.PositiveInfinity, Filter? filter = null)
        {
            Native.wm_nearest_polygon(Handle, point, maxDistance, filter?.Handle, out WmPolygon own, out Flag found);
            return found ? new Polygon(own) : null;
        }

        /// <summary>The polygon that an id names.</summary>
        public Polygon GetPolygon(PolygonId id)
        {
            Native.wm_polygon_get(Handle, id.Bits, out WmPolygon own);
            return new(own);
        }

        /// <summary>Writes a polygon's edges, counter-clockwise from above, and gives their number.</summary>
        public int CopyEdges(PolygonId id, Span<Edge> buffer)
        {
            return Lists.Read<(WmMesh Mesh, PolygonId Id), WmEdge>(
                    (Handle, id), static (own, list) => Native.wm_polygon_edges(own.Mesh, own.Id.Bits, list))
                .CopyTo(buffer, static own => new Edge(own));
        }
    }
}
