namespace Waymesh
{
    /// <summary>What an off-mesh link is like.</summary>
    public sealed class LinkSettings
    {
        /// <summary>As a length of plain ground. Default: the link's own length.</summary>
        public double? Cost { get; set; }

        /// <summary>
        /// How far an end may move to reach the mesh. Default: the agent's radius sideways, and half its height.
        /// </summary>
        public double? Snap { get; set; }

        /// <summary>Makes it a jump, whose top is this far over its higher end. Default: a straight line.</summary>
        public double? Arc { get; set; }

        /// <summary>Whether it leads only from its start to its end.</summary>
        public bool OneWay { get; set; }

        /// <summary>A number for its sort, by which a filter avoids it or changes its cost.</summary>
        public byte Kind { get; set; }

        /// <summary>Bits that a filter avoids or requires. With none, it passes any filter.</summary>
        public ushort Flags { get; set; }

        /// <summary>A number of your own, which paths and events give back.</summary>
        public ulong Id { get; set; }

        /// <summary>A link between edges is taken only at so many evenly spaced places. Default: anywhere.</summary>
        public int? Crossings { get; set; }

        internal static unsafe WmLinkSettings* ToNative(LinkSettings? settings, Scratch scratch)
        {
            if (settings is null) return null;
            Native.wm_link_settings_init(out WmLinkSettings own, (nuint)sizeof(WmLinkSettings));
            own.cost = Values.Auto(settings.Cost, nameof(Cost));
            own.snap = Values.Auto(settings.Snap, nameof(Snap));
            own.arc = Values.Auto(settings.Arc, nameof(Arc));
            own.one_way = Values.Bit(settings.OneWay);
            own.kind = settings.Kind;
            own.flags = settings.Flags;
            own.id = settings.Id;
            own.crossings = (uint)Values.Positive(settings.Crossings, nameof(Crossings));
            return scratch.Copy(own);
        }
    }
}
