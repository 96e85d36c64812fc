using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Waymesh
{
    /// <summary>
    /// The options and the memory of a search, and its last path. Keep one for each thread: once warm, it makes no
    /// garbage, but for the calls that give arrays. A call that copies throws an <see cref="ArgumentException"/> if the
    /// buffer is too short.
    /// </summary>
    public sealed unsafe class Search : IDisposable
    {
        private static readonly Fill<WmSearch, WmPoint> Corners = Native.wm_search_corners;
        private static readonly Fill<WmSearch, WmPoint> Points = Native.wm_search_points;
        private static readonly Fill<WmSearch, WmPoint> Facings = Native.wm_search_facings;
        private static readonly Fill<WmSearch, WmPathLink> Links = Native.wm_search_links;
        private static readonly Fill<WmSearch, WmCrossing> Crossings = Native.wm_search_crossings;

        /// <summary>A search with these options, which it copies.</summary>
        public Search(PathOptions? options = null)
        {
            using var scratch = Scratch.Rent();
            Handle = Native.wm_search_new(PathOptions.ToNative(options, scratch));
        }

        /// <summary>Of the last path.</summary>
        public PathResult Result { get; private set; } = new(new WmPath { status = PathStatus.Unreachable });

        /// <summary>How many corners the last path has.</summary>
        public int CornerCount => Corners(Handle, default);

        /// <summary>How many points it has.</summary>
        public int PointCount => Points(Handle, default);

        /// <summary>How many links it takes.</summary>
        public int LinkCount => Links(Handle, default);

        /// <summary>
        /// How far its start and its goal each moved to reach the mesh. Both are infinite if one found no ground.
        /// </summary>
        public (double Start, double Goal) Moved
        {
            get
            {
                Native.wm_search_moved(Handle, out double start, out double goal);
                return (start, goal);
            }
        }

        /// <summary>If it leads into unloaded tiles, an estimate of the cost all the way to the goal.</summary>
        public double? WholeCost
        {
            get
            {
                Native.wm_search_whole_cost(Handle, out double cost);
                return Values.Known(cost);
            }
        }

        internal WmSearch Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>
        /// Finds a path between two points, which snap to the nearest ground. That there is none is no error.
        /// </summary>
        public PathResult Find(NavMesh mesh, Vector3 from, Vector3 to)
        {
            Native.wm_search_find(Handle, Errors.NotNull(mesh, nameof(mesh)).Handle, from, to, out WmPath found);
            return Result = new(found);
        }

        /// <summary>Finds a path to a shape, or to within a range.</summary>
        public PathResult Find(NavMesh mesh, Vector3 from, Goal goal) =>
            Find(mesh, from, MemoryMarshal.CreateReadOnlySpan(ref goal, 1), out _);

        /// <summary>
        /// Finds the path to whichever goal has the cheapest, with one search, and tells which that is, or -1.
        /// </summary>
        public PathResult Find(NavMesh mesh, Vector3 from, ReadOnlySpan<Goal> goals, out int which)
        {
            using var scratch = Scratch.Rent();
            WmMesh ground = Errors.NotNull(mesh, nameof(mesh)).Handle;
            WmGoal* all = Goal.ToNative(goals, scratch);
            Native.wm_search_find_goals(
                Handle, ground, from, all, (nuint)goals.Length, out nuint goal, out WmPath found);
            which = unchecked((int)goal);
            return Result = new(found);
        }

        /// <summary>
        /// Starts a sliced search, on the mesh as it is now, for <see cref="Advance"/> to carry on. Any other search
        /// ends it.
        /// </summary>
        public void Begin(NavMesh mesh, Vector3 from, Goal goal)
        {
            using var scratch = Scratch.Rent();
            WmGoal own = Errors.NotNull(goal, nameof(goal)).ToNative(scratch);
            Native.wm_search_begin(Handle, Errors.NotNull(mesh, nameof(mesh)).Handle, from, &own);
        }

        /// <summary>The same, to a point.</summary>
        public void Begin(NavMesh mesh, Vector3 from, Vector3 to)
        {
            WmPoint point = to;
            var own = new WmGoal { points = &point, count = 1 };
            Native.wm_search_begin(Handle, Errors.NotNull(mesh, nameof(mesh)).Handle, from, &own);
        }

        /// <summary>
        /// Carries it on for about so many steps, of a tenth of a microsecond each. Once that gives true, its path is
        /// the last path.
        /// </summary>
        public bool Advance(int steps)
        {
            Native.wm_search_advance(Handle, Values.Count(steps, nameof(steps)), out Flag isDone, out WmPath found);
            Result = new(found);
            return isDone;
        }

        /// <summary>
        /// Finds a path from each start to its goal, on all threads. The last of them becomes the last path.
        /// </summary>
        public NavPath[] FindAll(NavMesh mesh, ReadOnlySpan<(Vector3 From, Vector3 To)> trips)
        {
            using var scratch = Scratch.Rent();
            WmPoint* ends = scratch.Room<WmPoint>(checked(2 * trips.Length));
            for (int trip = 0; trip < trips.Length; trip++) (ends[2 * trip], ends[2 * trip + 1]) = trips[trip];
            using WmBatch batch =
                Native.wm_batch_new(Handle, Errors.NotNull(mesh, nameof(mesh)).Handle, ends, (nuint)trips.Length);
            var paths = new NavPath[trips.Length];
            for (int trip = 0; trip < trips.Length; trip++)
            {
                Native.wm_batch_select(batch, (nuint)trip, Handle, out WmPath found);
                Result = new(found);
                paths[trip] = ToPath();
            }
            return paths;
        }

        /// <summary>
        /// Writes the polygons that A* leads through, and gives their number, which is 0 with no way. It takes no link.
        /// </summary>
        public int CopyCorridor(NavMesh mesh, Vector3 from, Vector3 to, Span<PolygonId> buffer)
        {
            WmMesh ground = Errors.NotNull(mesh, nameof(mesh)).Handle;
            Span<WmPolygonId> list = MemoryMarshal.Cast<PolygonId, WmPolygonId>(buffer);
            int count = Native.wm_search_corridor(Handle, ground, from, to, out _, list);
            Lists.CheckRoom(buffer, count);
            return count;
        }

        /// <summary>Finds the cheapest path that keeps to some polygons, by the funnel algorithm.</summary>
        public PathResult Funnel(NavMesh mesh, ReadOnlySpan<PolygonId> corridor, Vector3 from, Vector3 to)
        {
            WmMesh ground = Errors.NotNull(mesh, nameof(mesh)).Handle;
            fixed (WmPolygonId* first = MemoryMarshal.Cast<PolygonId, WmPolygonId>(corridor))
            {
                Native.wm_search_funnel(Handle, ground, first, (nuint)corridor.Length, from, to, out WmPath found);
                return Result = new(found);
            }
        }

        /// <summary>Writes the last path's start, turns and goal, and gives their number.</summary>
        public int CopyCorners(Span<Vector3> buffer) => Lists.Read(Handle, Corners).CopyVectors(buffer);

        /// <summary>Writes it as it lies on the ground, and gives the number of points.</summary>
        public int CopyPoints(Span<Vector3> buffer) => Lists.Read(Handle, Points).CopyVectors(buffer);

        /// <summary>The same in full precision, with three numbers for each point.</summary>
        public int CopyPoints(Span<double> buffer) => Lists.Read(Handle, Points).CopyDoubles(buffer);

        /// <summary>
        /// Writes the direction that a vehicle faces at each corner, and gives their number. Any other path has none.
        /// </summary>
        public int CopyFacings(Span<Vector3> buffer) => Lists.Read(Handle, Facings).CopyVectors(buffer);

        /// <summary>Writes the links that it takes, and gives their number.</summary>
        public int CopyLinks(Span<PathLink> buffer)
        {
            using Use unchanged = Use.ToRead(Handle);
            ReadOnlySpan<WmPathLink> links = Lists.Read(Handle, Links);
            ReadOnlySpan<WmCrossing> crossings = Lists.Read(Handle, Crossings);
            Lists.CheckRoom(buffer, links.Length);
            for (int index = 0; index < links.Length; index++)
            {
                buffer[index] = new(crossings[index], (int)links[index].corner);
            }
            return links.Length;
        }

        /// <summary>A copy of the last path, to keep.</summary>
        public NavPath ToPath()
        {
            var links = new PathLink[LinkCount];
            CopyLinks(links);
            Vector3[] Read(Fill<WmSearch, WmPoint> list) => Lists.Read(Handle, list).ToVectors();
            return new(Result, Read(Corners), Read(Points), Read(Facings), links);
        }
    }
}
