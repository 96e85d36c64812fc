using System.Numerics;

namespace Waymesh
{
    /// <summary>What a search found, in brief. With no path, the numbers are 0.</summary>
    public readonly struct PathResult
    {
        internal PathResult(in WmPath own)
        {
            Status = own.status;
            Length = own.length;
            PlanLength = own.plan_length;
            Cost = own.cost;
        }

        /// <summary>How it ended.</summary>
        public PathStatus Status { get; }

        /// <summary>Along its points.</summary>
        public double Length { get; }

        /// <summary>Seen from above.</summary>
        public double PlanLength { get; }

        /// <summary>What the search made least.</summary>
        public double Cost { get; }

        /// <summary>Whether the path reaches the goal.</summary>
        public bool IsComplete => Status == PathStatus.Complete;

        /// <inheritdoc/>
        public override string ToString() => $"{Status}, {Length:F2} long";
    }

    /// <summary>An off-mesh link that a path takes.</summary>
    public readonly struct PathLink
    {
        internal PathLink(in WmCrossing crossing, int corner)
        {
            Crossing = new Crossing(crossing);
            Corner = corner;
        }

        /// <summary>The link.</summary>
        public Crossing Crossing { get; }

        /// <summary>It leads from this one of the corners to the next.</summary>
        public int Corner { get; }
    }

    /// <summary>A whole path, to keep. Where there is none, its lists are empty.</summary>
    public sealed class NavPath
    {
        internal NavPath(PathResult result, Vector3[] corners, Vector3[] points, Vector3[] facings, PathLink[] links)
        {
            Result = result;
            Corners = corners;
            Points = points;
            Facings = facings;
            Links = links;
        }

        /// <summary>How the search ended, and how long the path is.</summary>
        public PathResult Result { get; }

        /// <summary>The start, the turns and the goal.</summary>
        public Vector3[] Corners { get; }

        /// <summary>The same path as it lies on the ground.</summary>
        public Vector3[] Points { get; }

        /// <summary>For a vehicle, the direction that it faces at each corner.</summary>
        public Vector3[] Facings { get; }

        /// <summary>The links that it takes.</summary>
        public PathLink[] Links { get; }
    }
}
