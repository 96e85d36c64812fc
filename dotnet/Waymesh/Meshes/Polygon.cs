using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// Names a polygon. It stays good in a clone and after saving, and is refused once that polygon has been carved.
    /// </summary>
    public readonly struct PolygonId : IEquatable<PolygonId>
    {
        internal PolygonId(WmPolygonId bits) => Bits = bits;

        internal WmPolygonId Bits { get; }

        private unsafe (ulong, ulong, ulong, ulong) Key
        {
            get
            {
                WmPolygonId own = Bits;
                return (own.bits[0], own.bits[1], own.bits[2], own.bits[3]);
            }
        }

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(PolygonId one, PolygonId other) => one.Equals(other);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(PolygonId one, PolygonId other) => !one.Equals(other);

        /// <inheritdoc/>
        public bool Equals(PolygonId other) => Key == other.Key;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PolygonId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Key.GetHashCode();
    }

    /// <summary>A piece of a mesh that is convex from above.</summary>
    public readonly struct Polygon
    {
        internal Polygon(in WmPolygon own)
        {
            Id = new PolygonId(own.id);
            Center = own.center;
            Normal = own.normal;
            Area = own.area;
            Island = (int)own.island;
            Flags = own.flags;
            AreaId = own.area_id;
        }

        /// <summary>Its name.</summary>
        public PolygonId Id { get; }

        /// <summary>Its centre of area, on its surface.</summary>
        public Vector3 Center { get; }

        /// <summary>The mean normal of its surface.</summary>
        public Vector3 Normal { get; }

        /// <summary>Seen from above.</summary>
        public double Area { get; }

        /// <summary>The number of its island, which an edit may change.</summary>
        public int Island { get; }

        /// <summary>Those of all the areas that were painted over it.</summary>
        public ushort Flags { get; }

        /// <summary>Its area id.</summary>
        public byte AreaId { get; }
    }

    /// <summary>An edge of a polygon, which lies to its left when seen from above.</summary>
    public readonly struct Edge
    {
        internal Edge(in WmEdge own)
        {
            Start = own.start;
            End = own.end;
            Kind = own.kind;
            Neighbor = own.kind == EdgeKind.Portal ? new PolygonId(own.neighbor) : null;
        }

        /// <summary>Where it starts.</summary>
        public Vector3 Start { get; }

        /// <summary>Where it ends.</summary>
        public Vector3 End { get; }

        /// <summary>What lies beyond it.</summary>
        public EdgeKind Kind { get; }

        /// <summary>The polygon beyond a portal.</summary>
        public PolygonId? Neighbor { get; }
    }
}
