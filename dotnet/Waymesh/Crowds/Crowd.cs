using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// Agents that walk on a mesh and keep apart. A step and the calls that copy make no garbage, and those throw an
    /// <see cref="ArgumentException"/> if the buffer is too short.
    /// </summary>
    public sealed unsafe class Crowd : IDisposable
    {
        private static readonly Fill<WmCrowd, WmAgent> Agents = Native.wm_crowd_agents;
        private static readonly Fill<WmCrowd, WmPoint> Positions = Native.wm_crowd_positions;
        private static readonly Fill<WmCrowd, WmPoint> Velocities = Native.wm_crowd_velocities;
        private static readonly Fill<WmCrowd, WmPoint> Facings = Native.wm_crowd_facings;
        private static readonly Fill<WmCrowd, WmEvent> Events = Native.wm_crowd_events;

        private NavMesh mesh;

        /// <summary>A crowd with nobody in it.</summary>
        public Crowd(NavMesh mesh) : this(Native.wm_crowd_new(Errors.NotNull(mesh, nameof(mesh)).Handle), mesh) { }

        private Crowd(WmCrowd handle, NavMesh mesh)
        {
            Handle = handle;
            this.mesh = mesh;
        }

        /// <summary>
        /// What it walks on, which it does not dispose. Each step takes up that one's changes, and setting it does so
        /// at once.
        /// </summary>
        public NavMesh Mesh
        {
            get => mesh;
            set
            {
                Native.wm_crowd_set_mesh(Handle, Errors.NotNull(value, nameof(value)).Handle);
                mesh = value;
            }
        }

        /// <summary>How many agents and bodies it has.</summary>
        public int Count => Agents(Handle, default);

        internal WmCrowd Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>
        /// Restores a crowd. On the mesh that it was saved with, it goes on bit for bit. On any other, agents step onto
        /// the nearest ground and plan again.
        /// </summary>
        public static Crowd FromBytes(ReadOnlySpan<byte> bytes, NavMesh mesh)
        {
            WmMesh ground = Errors.NotNull(mesh, nameof(mesh)).Handle;
            fixed (byte* first = bytes)
            {
                return new(Native.wm_crowd_from_bytes(first, (nuint)bytes.Length, ground), mesh);
            }
        }

        /// <summary>All of its state but its mesh, for a saved game or another machine.</summary>
        public byte[] ToBytes() => Lists.ToArray<WmCrowd, byte>(Handle, Native.wm_crowd_to_bytes);

        /// <summary>A whole copy, to go back to. <see cref="GetAgent"/> finds its agents by their ids.</summary>
        public Crowd Clone() => new(Native.wm_crowd_clone(Handle), mesh);

        /// <summary>
        /// Sets how many steps of search each step may spend on planning. Default: 10,000, which is about a
        /// millisecond.
        /// </summary>
        public void SetBudget(int steps) => Native.wm_crowd_set_budget(Handle, Values.Count(steps, nameof(steps)));

        /// <summary>
        /// Sets whether a large crowd moves on all threads, which changes no result. Default: it does.
        /// </summary>
        public void SetParallel(bool isParallel) => Native.wm_crowd_set_parallel(Handle, isParallel);

        /// <summary>Adds an idle agent on the ground nearest to a point.</summary>
        public Agent Add(Vector3 position, AgentSettings? settings = null)
        {
            using var scratch = Scratch.Rent();
            Native.wm_crowd_add(Handle, position, AgentSettings.ToNative(settings, scratch), out ulong id);
            return new(this, id);
        }

        /// <summary>
        /// Adds a body that agents only avoid, such as the player. Move it with <see cref="Agent.SetPosition"/>.
        /// </summary>
        public Agent AddBody(Vector3 position, double radius, double height)
        {
            Native.wm_crowd_add_body(Handle, position, radius, height, out ulong id);
            return new(this, id);
        }

        /// <summary>
        /// Adds a group with nobody in it. With no formation, its members keep the arrangement that they have.
        /// </summary>
        public Group AddGroup(FormationSettings? formation = null)
        {
            using var scratch = Scratch.Rent();
            Native.wm_crowd_add_group(Handle, FormationSettings.ToNative(formation, scratch), out ulong id);
            return new(this, id);
        }

        /// <summary>The agent or body with an id.</summary>
        public Agent GetAgent(ulong id)
        {
            Native.wm_agent_get(Handle, id, out _);
            return new(this, id);
        }

        /// <summary>The group with an id.</summary>
        public Group GetGroup(ulong id)
        {
            Native.wm_group_get(Handle, id, out _);
            return new(this, id);
        }

        /// <summary>Every group.</summary>
        public Group[] GetGroups() =>
            Lists.Read<WmCrowd, WmGroup>(Handle, Native.wm_crowd_groups).Map(own => new Group(this, own.id));

        /// <summary>Moves every agent on, and gives the number of events for <see cref="CopyEvents"/>.</summary>
        public int Step(double seconds)
        {
            Native.wm_crowd_step(Handle, mesh.Handle, seconds);
            return Events(Handle, default);
        }

        /// <summary>Writes what happened in the last step, and gives the number of events.</summary>
        public int CopyEvents(Span<CrowdEvent> buffer)
        {
            ReadOnlySpan<WmEvent> events = Lists.Read(Handle, Events);
            Lists.CheckRoom(buffer, events.Length);
            for (int number = 0; number < events.Length; number++) buffer[number] = new(this, events[number], number);
            return events.Length;
        }

        /// <summary>
        /// Writes every agent and body, and gives their number. Until one or a group is removed, they are in the order
        /// of their adding.
        /// </summary>
        public int CopyAgents(Span<Agent> buffer)
        {
            ReadOnlySpan<WmAgent> agents = Lists.Read(Handle, Agents);
            Lists.CheckRoom(buffer, agents.Length);
            for (int index = 0; index < agents.Length; index++) buffer[index] = new(this, agents[index].id);
            return agents.Length;
        }

        /// <summary>Writes their positions, in the same order, and gives their number.</summary>
        public int CopyPositions(Span<Vector3> buffer) => Lists.Read(Handle, Positions).CopyVectors(buffer);

        /// <summary>The same in full precision, with three numbers for each.</summary>
        public int CopyPositions(Span<double> buffer) => Lists.Read(Handle, Positions).CopyDoubles(buffer);

        /// <summary>Writes their velocities.</summary>
        public int CopyVelocities(Span<Vector3> buffer) => Lists.Read(Handle, Velocities).CopyVectors(buffer);

        /// <summary>Writes their facings.</summary>
        public int CopyFacings(Span<Vector3> buffer) => Lists.Read(Handle, Facings).CopyVectors(buffer);

        /// <summary>Measures the agents whose centres are within an outline, on its storey.</summary>
        public Density MeasureDensity(ReadOnlySpan<Vector3> outline)
        {
            using var scratch = Scratch.Rent();
            Native.wm_crowd_density(Handle, scratch.Points(outline), (nuint)outline.Length, out WmDensity found);
            return new(found);
        }
    }
}
