using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// Where to go. A shape is reached wherever that is cheapest. A point and a <see cref="Volume"/> each convert into
    /// one.
    /// </summary>
    public sealed class Goal
    {
        private readonly Vector3[] points;
        private readonly Volume? volume;
        private readonly double range;

        private Goal(Vector3[] points, Volume? volume = null, double range = 0)
        {
            this.points = points;
            this.volume = volume;
            this.range = range;
        }

        /// <summary>The ground that is nearest to a point.</summary>
        public static implicit operator Goal(Vector3 point) => new(new[] { point });

        /// <summary>Any ground within a volume.</summary>
        public static implicit operator Goal(Volume volume) =>
            new(Array.Empty<Vector3>(), Errors.NotNull(volume, nameof(volume)));

        /// <summary>The ground that is nearest to a point.</summary>
        public static Goal Point(Vector3 point) => point;

        /// <summary>Any point between two.</summary>
        public static Goal Segment(Vector3 from, Vector3 to) => new(new[] { from, to });

        /// <summary>Any point within an outline, which may be concave.</summary>
        public static Goal Polygon(ReadOnlySpan<Vector3> outline) => outline.Length >= 3
            ? new(outline.ToArray())
            : throw new ArgumentException("An outline needs three points.", nameof(outline));

        /// <summary>Any ground within a distance of it, in a straight line that walls do not stop.</summary>
        public Goal Within(double distance) => new(points, volume, distance);

        internal static unsafe WmGoal* ToNative(ReadOnlySpan<Goal> goals, Scratch scratch)
        {
            WmGoal* all = scratch.Room<WmGoal>(goals.Length);
            for (int index = 0; index < goals.Length; index++)
            {
                all[index] = Errors.NotNull(goals[index], nameof(goals)).ToNative(scratch);
            }
            return all;
        }

        internal unsafe WmGoal ToNative(Scratch scratch) => new()
        {
            points = scratch.Points(points),
            count = (nuint)points.Length,
            volume = volume is null ? null : scratch.Copy(volume.ToNative(scratch)),
            range = range,
        };
    }
}
