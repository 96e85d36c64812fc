using System.Numerics;

namespace Waymesh
{
    /// <summary>A box along the level's axes. Its sides may be infinite.</summary>
    public readonly struct Box
    {
        /// <summary>From its least corner to its greatest.</summary>
        public Box(Vector3 low, Vector3 high)
        {
            Low = low;
            High = high;
        }

        /// <summary>The least of each coordinate.</summary>
        public Vector3 Low { get; }

        /// <summary>The greatest.</summary>
        public Vector3 High { get; }

        internal WmBounds ToNative() => new() { low = Low, high = High };
    }
}
