using System;
using System.Collections.Generic;

namespace Waymesh
{
    /// <summary>
    /// A tile's place in the grid of tiles. With y up, east is +x and north is -z. With z up, they are +x and +y.
    /// </summary>
    public readonly struct Tile : IEquatable<Tile>
    {
        /// <summary>From its column and its row.</summary>
        public Tile(long east, long north)
        {
            East = east;
            North = north;
        }

        /// <summary>Its column.</summary>
        public long East { get; }

        /// <summary>Its row.</summary>
        public long North { get; }

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Tile one, Tile other) => one.Equals(other);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Tile one, Tile other) => !one.Equals(other);

        /// <inheritdoc/>
        public bool Equals(Tile other) => East == other.East && North == other.North;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Tile other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(East, North);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"{East},{North}");

        internal static Tile Of(WmTile own) => new(own.east, own.north);

        internal static Tile[] List<TSource>(TSource source, Fill<TSource, WmTile> fill) =>
            Lists.Read(source, fill).Map(Of);

        internal WmTile ToNative() => new() { east = East, north = North };
    }
}
