using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>Where an agent or a group is to go. A <see cref="Goal"/> converts into one.</summary>
    public sealed class Destination
    {
        private readonly DestinationKind kind;
        private Goal[] goals = Array.Empty<Goal>();
        private Vector3[] points = Array.Empty<Vector3>();
        private Agent? target;
        private Search? search;
        private Vector3? facing;
        private bool isUrgent;

        private Destination(DestinationKind kind) => this.kind = kind;

        /// <summary>To a goal.</summary>
        public static implicit operator Destination(Goal goal) => To(goal);

        /// <summary>To a goal, such as a point or a volume.</summary>
        public static Destination To(Goal goal) => AnyOf(Errors.NotNull(goal, nameof(goal)));

        /// <summary>To whichever of some goals is the cheapest to reach.</summary>
        public static Destination AnyOf(params Goal[] goals) =>
            new(DestinationKind.Goals) { goals = (Goal[])Errors.NotNull(goals, nameof(goals)).Clone() };

        /// <summary>Past each point in turn, to stop at the last.</summary>
        public static Destination Through(ReadOnlySpan<Vector3> points) =>
            new(DestinationKind.Through) { points = points.ToArray() };

        /// <summary>Round some points without end: in a loop, or there and back.</summary>
        public static Destination Patrol(ReadOnlySpan<Vector3> points, bool backAndForth = false) =>
            new(backAndForth ? DestinationKind.PatrolBackAndForth : DestinationKind.PatrolLoop)
            {
                points = points.ToArray(),
            };

        /// <summary>After another agent or a body, wherever it goes.</summary>
        public static Destination Follow(Agent target) => new(DestinationKind.Follow) { target = target };

        /// <summary>
        /// To the start of a path and along it. That is the search's last path when the destination is given.
        /// </summary>
        public static Destination Along(Search search) =>
            new(DestinationKind.Path) { search = Errors.NotNull(search, nameof(search)) };

        /// <summary>The same, to end up facing a direction.</summary>
        public Destination Facing(Vector3 direction)
        {
            var copy = (Destination)MemberwiseClone();
            copy.facing = direction;
            return copy;
        }

        /// <summary>
        /// The same, but planned before all that are not urgent, as for an order that the player has just given.
        /// </summary>
        public Destination Urgent()
        {
            var copy = (Destination)MemberwiseClone();
            copy.isUrgent = true;
            return copy;
        }

        internal unsafe WmDestination* ToNative(Crowd crowd, Scratch scratch) => scratch.Copy(new WmDestination
        {
            kind = (uint)kind,
            urgent = Values.Bit(isUrgent),
            goals = Goal.ToNative(goals, scratch),
            points = scratch.Points(points),
            count = (nuint)Math.Max(goals.Length, points.Length),
            target = target?.IdIn(crowd) ?? 0,
            search = scratch.Hold(search?.Handle),
            facing = Values.Direction(facing, nameof(Facing)),
        });
    }
}
