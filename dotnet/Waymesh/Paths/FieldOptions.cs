namespace Waymesh
{
    /// <summary>How a <see cref="FlowField"/> is found.</summary>
    public sealed class FieldOptions
    {
        /// <summary>Where ways may go, and what that costs. Default: anywhere, at their length.</summary>
        public Filter? Filter { get; set; }

        /// <summary>
        /// How far a goal, or a point that is looked up, may be from the mesh. Default: any distance.
        /// </summary>
        public double MaxDistance { get; set; } = double.PositiveInfinity;

        /// <summary>Ground from which a goal costs more is left out. Default: none.</summary>
        public double MaxCost { get; set; } = double.PositiveInfinity;

        /// <summary>Keeps the field to the polygons that meet a box. Default: the whole mesh.</summary>
        public Box? Region { get; set; }

        internal static unsafe WmFieldSettings* ToNative(FieldOptions? settings, Scratch scratch)
        {
            if (settings is null) return null;
            Native.wm_field_settings_init(out WmFieldSettings own, (nuint)sizeof(WmFieldSettings));
            own.filter = scratch.Hold(settings.Filter?.Handle);
            own.max_distance = settings.MaxDistance;
            own.max_cost = settings.MaxCost;
            own.region = settings.Region is Box region ? scratch.Copy(region.ToNative()) : null;
            return scratch.Copy(own);
        }
    }
}
