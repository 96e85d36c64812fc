using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// Agents that move in formation, with one search for all. They come in by <see cref="Agent.Join"/>. It needs no
    /// disposing.
    /// </summary>
    public readonly unsafe struct Group : IEquatable<Group>
    {
        private readonly Crowd? crowd;

        internal Group(Crowd crowd, ulong id)
        {
            this.crowd = crowd;
            Id = id;
        }

        /// <summary>
        /// Its number, which is never used again and stays good in a clone of the crowd and after saving.
        /// </summary>
        public ulong Id { get; }

        /// <summary>What it is doing. It has arrived when none of its members is on its way any more.</summary>
        public State State => Summary().state;

        /// <summary>Its formation's middle, on the way to its destination.</summary>
        public Vector3? Position => Summary() is var own && own.has_position ? (Vector3)own.position : null;

        /// <summary>The level direction that its formation faces.</summary>
        public Vector3 Facing => Summary().facing;

        /// <summary>The point that it is going to or has arrived at.</summary>
        public Vector3? Destination => Summary() is var own && own.has_destination ? (Vector3)own.destination : null;

        private Crowd Crowd => crowd ?? throw new InvalidOperationException("This Group did not come from a crowd.");

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Group one, Group other) => one.Equals(other);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Group one, Group other) => !one.Equals(other);

        /// <inheritdoc/>
        public bool Equals(Group other) => crowd == other.crowd && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Group other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Group {Id}";

        /// <summary>Its members, in the order in which they joined.</summary>
        public Agent[] GetMembers()
        {
            Crowd home = Crowd;
            return Lists.Read<ulong, ulong>(Id, (id, list) => Native.wm_group_members(home.Handle, id, list))
                .Map(member => new Agent(home, member));
        }

        /// <summary>Writes the corners of its path that are still ahead, and gives their number.</summary>
        public int CopyCorners(Span<Vector3> buffer)
        {
            return Lists.Read<(WmCrowd Crowd, ulong Id), WmPoint>(
                    (Crowd.Handle, Id), static (own, list) => Native.wm_group_corners(own.Crowd, own.Id, list))
                .CopyVectors(buffer);
        }

        /// <summary>Sends its middle to a point.</summary>
        public void SetDestination(Vector3 point) => Native.wm_group_set_destination(Crowd.Handle, Id, point);

        /// <summary>Sends it to any kind of destination. The one that it already has changes nothing.</summary>
        public void SetDestination(Destination destination)
        {
            using var scratch = Scratch.Rent();
            Native.wm_group_go(
                Crowd.Handle, Id, Errors.NotNull(destination, nameof(destination)).ToNative(Crowd, scratch));
        }

        /// <summary>Makes it and its members idle. They stay its members.</summary>
        public void ClearDestination() => Native.wm_group_clear_destination(Crowd.Handle, Id);

        /// <summary>Gives it another formation, which it takes up at once.</summary>
        public void SetFormation(FormationSettings formation)
        {
            using var scratch = Scratch.Rent();
            WmFormationSettings* own =
                FormationSettings.ToNative(Errors.NotNull(formation, nameof(formation)), scratch);
            Native.wm_group_set_formation(Crowd.Handle, Id, own);
        }

        /// <summary>Removes it. Its members become idle.</summary>
        public void Remove() => Native.wm_group_remove(Crowd.Handle, Id);

        internal ulong IdIn(Crowd other) =>
            crowd == other ? Id : throw new ArgumentException("The group is not of this crowd.");

        private WmGroup Summary()
        {
            Native.wm_group_get(Crowd.Handle, Id, out WmGroup own);
            return own;
        }
    }
}
