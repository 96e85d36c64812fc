using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>An agent or a body of a crowd. It needs no disposing. Once it is removed, using it throws.</summary>
    public readonly unsafe struct Agent : IEquatable<Agent>
    {
        private readonly Crowd? crowd;

        internal Agent(Crowd crowd, ulong id)
        {
            this.crowd = crowd;
            Id = id;
        }

        /// <summary>
        /// Its number, which is never used again and stays good in a clone of the crowd and after saving.
        /// </summary>
        public ulong Id { get; }

        /// <summary>What it is doing.</summary>
        public State State => Summary().state;

        /// <summary>Where its feet are.</summary>
        public Vector3 Position => Summary().position;

        /// <summary>In units a second, seen from above.</summary>
        public Vector3 Velocity => Summary().velocity;

        /// <summary>Level, with length 1.</summary>
        public Vector3 Facing => Summary().facing;

        /// <summary>Along its path.</summary>
        public double RemainingDistance => Summary().remaining_distance;

        /// <summary>The point that it is going to or has arrived at.</summary>
        public Vector3? Destination => Details() is var own && own.has_destination ? (Vector3)own.destination : null;

        /// <summary>The link that it is on, or waits at.</summary>
        public Crossing? Link => Details() is var own && own.has_link ? new Crossing(own.link) : null;

        /// <summary>The agent or body that it cannot get past.</summary>
        public Agent? Blocker => Details() is var own && own.has_blocker ? new Agent(Crowd, own.blocker) : null;

        /// <summary>The group that it is in.</summary>
        public Group? Group => Details() is var own && own.has_group ? new Group(Crowd, own.group) : null;

        /// <summary>As it is in use, also if its settings left it to Waymesh.</summary>
        public double Radius => Details().radius;

        /// <summary>Its top speed, likewise.</summary>
        public double Speed => Details().speed;

        /// <summary>Whether it is a body, which agents only avoid.</summary>
        public bool IsBody => Details().is_body;

        /// <summary>Whether it is paused.</summary>
        public bool IsPaused => Details().is_paused;

        private Crowd Crowd => crowd ?? throw new InvalidOperationException("This Agent did not come from a crowd.");

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Agent one, Agent other) => one.Equals(other);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Agent one, Agent other) => !one.Equals(other);

        /// <inheritdoc/>
        public bool Equals(Agent other) => crowd == other.crowd && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Agent other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"Agent {Id}";

        /// <summary>Writes the corners of its path that are still ahead, and gives their number.</summary>
        public int CopyCorners(Span<Vector3> buffer)
        {
            return Lists.Read<(WmCrowd Crowd, ulong Id), WmPoint>(
                    (Crowd.Handle, Id), static (own, list) => Native.wm_agent_corners(own.Crowd, own.Id, list))
                .CopyVectors(buffer);
        }

        /// <summary>Sends it to the ground that is nearest to a point.</summary>
        public void SetDestination(Vector3 point) => Native.wm_agent_set_destination(Crowd.Handle, Id, point);

        /// <summary>Sends it to any kind of destination. The one that it already has changes nothing.</summary>
        public void SetDestination(Destination destination)
        {
            using var scratch = Scratch.Rent();
            Native.wm_agent_go(
                Crowd.Handle, Id, Errors.NotNull(destination, nameof(destination)).ToNative(Crowd, scratch));
        }

        /// <summary>Sends it to the goals of a field, by the way that the field shows, which takes no search.</summary>
        public void SetField(FlowField field) =>
            Native.wm_agent_set_field(Crowd.Handle, Id, Errors.NotNull(field, nameof(field)).Handle);

        /// <summary>Makes it idle, and takes it out of its group.</summary>
        public void ClearDestination() => Native.wm_agent_clear_destination(Crowd.Handle, Id);

        /// <summary>Makes it a member of a group, in place of its destination.</summary>
        public void Join(Group group) => Native.wm_agent_join_group(Crowd.Handle, Id, group.IdIn(Crowd));

        /// <summary>Gives it other settings, in place of all that it had.</summary>
        public void SetSettings(AgentSettings settings)
        {
            using var scratch = Scratch.Rent();
            WmAgentSettings* own = AgentSettings.ToNative(Errors.NotNull(settings, nameof(settings)), scratch);
            Native.wm_agent_set_settings(Crowd.Handle, Id, own);
        }

        /// <summary>A paused agent keeps its path, and stands still whoever pushes.</summary>
        public void SetPaused(bool isPaused) => Native.wm_agent_set_paused(Crowd.Handle, Id, isPaused);

        /// <summary>Turns it at once.</summary>
        public void SetFacing(Vector3 direction) => Native.wm_agent_set_facing(Crowd.Handle, Id, direction);

        /// <summary>
        /// Tells where the game has moved it. At a link this changes nothing: move your model, and call
        /// <see cref="FinishLink"/>.
        /// </summary>
        public void SetPosition(Vector3 position) => Native.wm_agent_set_position(Crowd.Handle, Id, position);

        /// <summary>Puts it somewhere else at once.</summary>
        public void Teleport(Vector3 position) => Native.wm_agent_teleport(Crowd.Handle, Id, position);

        /// <summary>Puts it at the far end of the link at which it waits.</summary>
        public void FinishLink() => Native.wm_agent_finish_link(Crowd.Handle, Id);

        /// <summary>Takes it out of its crowd.</summary>
        public void Remove() => Native.wm_agent_remove(Crowd.Handle, Id);

        internal ulong IdIn(Crowd other) =>
            crowd == other ? Id : throw new ArgumentException("The agent is not of this crowd.");

        private WmAgent Summary()
        {
            Native.wm_agent_get(Crowd.Handle, Id, out WmAgent own);
            return own;
        }

        private WmAgentDetails Details()
        {
            Native.wm_agent_details(Crowd.Handle, Id, out WmAgentDetails own);
            return own;
        }
    }
}
