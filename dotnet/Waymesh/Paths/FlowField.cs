using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// The way from every point to the nearest of some goals, on the mesh as it was. A look-up takes no search, so any
    /// number of units can share one.
    /// </summary>
    public sealed unsafe class FlowField : IDisposable
    {
        /// <summary>Finds a whole field.</summary>
        public FlowField(NavMesh mesh, ReadOnlySpan<Goal> goals, FieldOptions? options = null)
        {
            using var scratch = Scratch.Rent();
            WmGoal* all = Goal.ToNative(goals, scratch);
            WmFieldSettings* own = FieldOptions.ToNative(options, scratch);
            Handle = Native.wm_field_new(Errors.NotNull(mesh, nameof(mesh)).Handle, all, (nuint)goals.Length, own);
        }

        private FlowField(WmField handle) => Handle = handle;

        internal WmField Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>
        /// Starts a field for <see cref="Advance"/> to carry on, so that it can be spread over frames.
        /// </summary>
        public static FlowField Begin(NavMesh mesh, ReadOnlySpan<Goal> goals, FieldOptions? options = null)
        {
            using var scratch = Scratch.Rent();
            WmGoal* all = Goal.ToNative(goals, scratch);
            WmFieldSettings* own = FieldOptions.ToNative(options, scratch);
            return new(Native.wm_field_begin(Errors.NotNull(mesh, nameof(mesh)).Handle, all, (nuint)goals.Length, own));
        }

        /// <summary>
        /// Carries it on for about so many steps, and tells whether it is complete. What it has come to is final.
        /// </summary>
        public bool Advance(int steps)
        {
            Native.wm_field_advance(Handle, Values.Count(steps, nameof(steps)), out Flag isComplete);
            return isComplete;
        }

        /// <summary>Brings it up to date with a mesh that has changed. With no change, this costs nothing.</summary>
        public void Update(NavMesh mesh) => Native.wm_field_update(Handle, Errors.NotNull(mesh, nameof(mesh)).Handle);

        /// <summary>
        /// The same, but <see cref="Advance"/> does the work. To keep the old answers meanwhile, do this to a clone.
        /// </summary>
        public void BeginUpdate(NavMesh mesh) =>
            Native.wm_field_begin_update(Handle, Errors.NotNull(mesh, nameof(mesh)).Handle);

        /// <summary>A copy.</summary>
        public FlowField Clone() => new(Native.wm_field_clone(Handle));

        /// <summary>The way from a point, or null if no goal is reached from there.</summary>
        public Flow? At(Vector3 point)
        {
            Native.wm_field_at(Handle, point, out WmFlow flow);
            return Flow.Of(flow);
        }

        /// <summary>
        /// Writes the way from the first ground at or under corner + across * column + down * row, row by row.
        /// </summary>
        public void CopyGrid(Vector3 corner, Vector3 across, Vector3 down, int columns, int rows, Span<Flow?> buffer)
        {
            (nuint width, nuint height) = (Values.Count(columns, nameof(columns)), Values.Count(rows, nameof(rows)));
            Lists.CheckRoom(buffer, (long)columns * rows);
            using var scratch = Scratch.Rent();
            var flows = new Span<WmFlow>(scratch.Room<WmFlow>(columns * rows), columns * rows);
            Native.wm_field_grid(Handle, corner, across, down, width, height, flows);
            Lists.CopyTo<WmFlow, Flow?>(flows, buffer, static flow => Flow.Of(flow));
        }
    }

    /// <summary>What a <see cref="FlowField"/> says of one point.</summary>
    public readonly struct Flow
    {
        private Flow(in WmFlow own)
        {
            Point = own.point;
            Next = own.next;
            Cost = own.cost;
            Goal = (int)own.goal;
            Link = own.has_link ? new Crossing(own.link) : null;
        }

        /// <summary>The point, as it has snapped to the mesh.</summary>
        public Vector3 Point { get; }

        /// <summary>The corner to walk straight to, which at last is the goal.</summary>
        public Vector3 Next { get; }

        /// <summary>Of the way to the nearest goal.</summary>
        public double Cost { get; }

        /// <summary>That goal's place in the list.</summary>
        public int Goal { get; }

        /// <summary>The link that the way takes from the next corner.</summary>
        public Crossing? Link { get; }

        internal static Flow? Of(in WmFlow own) => own.found ? new Flow(own) : null;
    }
}
