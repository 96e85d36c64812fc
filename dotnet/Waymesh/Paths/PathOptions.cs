using System.Numerics;

namespace Waymesh
{
    /// <summary>How a path is found.</summary>
    public sealed class PathOptions
    {
        /// <summary>The way to search. Only the default finds the shortest.</summary>
        public Algorithm Algorithm { get; set; }

        /// <summary>Where the path may go, and what that costs. Default: anywhere, at its length.</summary>
        public Filter? Filter { get; set; }

        /// <summary>How far an end may be from the mesh. Default: any distance.</summary>
        public double MaxDistance { get; set; } = double.PositiveInfinity;

        /// <summary>Whether the points follow the surface between corners. Default: they do.</summary>
        public bool Draping { get; set; } = true;

        /// <summary>Whether a goal that cannot be reached gives a path to the nearest point that can.</summary>
        public bool Partial { get; set; }

        /// <summary>The path ends within this distance of the goal.</summary>
        public double Range { get; set; }

        /// <summary>Whether the ends keep the heights that they were given.</summary>
        public bool OwnHeights { get; set; }

        /// <summary>How far the path keeps from corners, where there is room.</summary>
        public double Margin { get; set; }

        /// <summary>Whether a path with a margin goes round each corner in an arc.</summary>
        public bool Arcs { get; set; }

        /// <summary>Above 0, the path is for a vehicle, and turns no tighter than this.</summary>
        public double TurnRadius { get; set; }

        /// <summary>Whether a vehicle may back up. Default: it may.</summary>
        public bool Reverse { get; set; } = true;

        /// <summary>The direction that a vehicle faces at the start. Default: the way that a walker would go.</summary>
        public Vector3? Facing { get; set; }

        /// <summary>The direction that it must face at the goal. Default: any.</summary>
        public Vector3? GoalFacing { get; set; }

        internal static unsafe WmSearchSettings* ToNative(PathOptions? settings, Scratch scratch)
        {
            if (settings is null) return null;
            Native.wm_search_settings_init(out WmSearchSettings own, (nuint)sizeof(WmSearchSettings));
            own.algorithm = (uint)settings.Algorithm;
            own.filter = scratch.Hold(settings.Filter?.Handle);
            own.max_distance = settings.MaxDistance;
            own.draping = Values.Bit(settings.Draping);
            own.partial = Values.Bit(settings.Partial);
            own.range = settings.Range;
            own.own_heights = Values.Bit(settings.OwnHeights);
            own.margin = settings.Margin;
            own.arcs = Values.Bit(settings.Arcs);
            own.turn_radius = settings.TurnRadius;
            own.reverse = Values.Bit(settings.Reverse);
            own.facing = Values.Direction(settings.Facing, nameof(Facing));
            own.goal_facing = Values.Direction(settings.GoalFacing, nameof(GoalFacing));
            return scratch.Copy(own);
        }
    }
}
