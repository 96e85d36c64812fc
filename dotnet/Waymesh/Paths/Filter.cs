using System;

namespace Waymesh
{
    /// <summary>What ground costs, and which is avoided. Searches, fields and agents take a copy.</summary>
    public sealed class Filter : IDisposable
    {
        /// <summary>
        /// One that avoids the ground and the links with any of the first flags, or without all of the second.
        /// </summary>
        public Filter(ushort avoidFlags = 0, ushort requireFlags = 0) =>
            Handle = Native.wm_filter_new(avoidFlags, requireFlags);

        internal WmFilter Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>
        /// Sets what a unit of length costs on ground of an area id, instead of 1. Infinity avoids it.
        /// </summary>
        public void SetCost(byte area, double cost) => Native.wm_filter_set_cost(Handle, area, cost);

        /// <summary>Multiplies the costs of the links of a kind. Infinity avoids them.</summary>
        public void SetLinkFactor(byte kind, double factor) => Native.wm_filter_set_link_factor(Handle, kind, factor);
    }
}
