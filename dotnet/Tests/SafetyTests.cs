using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using static Waymesh.Tests.Support;

namespace Waymesh.Tests
{
    /// <summary>No mistake crashes, and a game's loop makes no garbage.</summary>
    internal static class SafetyTests
    {
        public static void ANullIsNamed()
        {
            using NavMesh mesh = Mesh();
            using var crowd = new Crowd(mesh);
            Throws<ArgumentNullException>(() => new Search().Find(null!, At(1, 1), At(2, 2)), "mesh");
            Throws<ArgumentNullException>(() => new Search().Find(mesh, At(1, 1), new Goal[1], out _), "goals");
            Throws<ArgumentNullException>(() => NavMesh.Open(null!), "path");
            Throws<ArgumentNullException>(() => mesh.Apply(null!, null!), "edits");
            Throws<ArgumentNullException>(() => crowd.Mesh = null!);
            Throws<InvalidOperationException>(() => default(Agent).Remove(), "did not come from a crowd");
        }

        public static void AWrongShapeOrValueIsNamed()
        {
            using Level level = Floor();
            using NavMesh mesh = Mesh();
            using var search = new Search();
            search.Find(mesh, At(2, 5), At(18, 5));
            Throws<ArgumentException>(() => search.CopyPoints(new Vector3[1]), "holds 1");
            Throws<ArgumentException>(() => level.Add(new Vector3[3], new int[2]), "three indices");
            Throws<ArgumentException>(() => _ = new CostGrid(3, 3, new float[8]), "one cost");
            Throws<ArgumentException>(() => level.Skip("a\0b"), "zero");
            Throws<ArgumentOutOfRangeException>(() => search.Advance(-1));
            Throws<WaymeshException>(() => level.Add(new Vector3[3], new[] { 0, 1, -1 }), "vertex");
            Throws<WaymeshException>(() => search.Find(mesh, At(float.NaN, 0), At(1, 1)), "start");
            Throws<WaymeshException>(() => level.Bake(new BakeSettings { Gap = -1 }), "Gap");
            Throws<WaymeshException>(() => level.Bake(new BakeSettings { Method = (Method)9 }), "method");
            Throws<WaymeshException>(() => NavMesh.FromBytes(mesh.ToBytes().AsSpan(1)));
            Throws<WaymeshException>(() => mesh.GetPolygon(default));
            Throws<IOException>(() => NavMesh.Open("no such file.wm"), "no such file.wm");
        }

        public static void WhatIsDisposedOrRemovedThrows()
        {
            NavMesh mesh = Mesh();
            var (crowd, filter) = (new Crowd(mesh), new Filter());
            Agent agent = crowd.Add(At(2, 5)), removed = crowd.Add(At(4, 5));
            removed.Remove();
            Throws<WaymeshException>(() => _ = removed.Position);
            filter.Dispose();
            Throws<ObjectDisposedException>(() => _ = new Search(new PathOptions { Filter = filter }), "Filter");
            mesh.Dispose();
            mesh.Dispose();
            Throws<ObjectDisposedException>(() => crowd.Step(0.1), "Mesh");
            Check(agent.State == State.Idle);
            crowd.Dispose();
            Throws<ObjectDisposedException>(() => _ = agent.State, "Crowd");
        }

        public static void AnObjectOutlivesTheCallInWhichItIsDisposed()
        {
            Level level = Floor();
            void Observe(int done, int total)
            {
                level.Dispose();
                Throws<ObjectDisposedException>(() => _ = level.TriangleCount);
            }
            Check(level.Bake(Settings(), out _, Observe).ToBytes().SequenceEqual(Mesh().ToBytes()));
            Throws<ObjectDisposedException>(() => level.Bake());
        }

        public static void ThreadsShareAMeshButCannotChangeItUnderAnother()
        {
            using NavMesh mesh = Mesh(), whole = mesh.Clone();
            Parallel.For(0, 200, _ => Check(Near(mesh.Nearest(At(-3, 5))!.Value.Distance, 3.5)));
            mesh.UnloadTiles(mesh.GetLoadedTiles());
            Throws<InvalidOperationException>(
                () => new Streamer(3, mesh.GetTileBytes).Update(mesh, new[] { At(2, 5) }), "another call");
            Check(new Streamer(3, whole.GetTileBytes).Update(mesh, new[] { At(2, 5) }).Loaded > 0);
        }

        public static void AFrameMakesNoGarbage()
        {
            using NavMesh mesh = Mesh();
            using var filter = new Filter();
            using var search = new Search();
            using var crowd = new Crowd(mesh);
            using var field = new FlowField(mesh, new Goal[] { At(18, 5) });
            var (points, events, polygons) = (new Vector3[64], new CrowdEvent[64], new Polygon[64]);
            Goal shape = Goal.Segment(At(15, 2), At(15, 8));
            Agent agent = crowd.Add(At(2, 5));
            int Frame(int number)
            {
                search.Find(mesh, At(2, 5), shape);
                search.Find(mesh, At(2, 5), At(18, 5));
                mesh.HasLineOfSight(agent.Position, At(18, 5), out _, filter);
                mesh.Slide(mesh.Nearest(At(-1, 5))!.Value.Point, field.At(At(3, 3))!.Value.Next);
                agent.SetDestination(At(2 + (number / 10 % 2), 5));
                crowd.Step(0.1);
                return search.CopyPoints(points) + crowd.CopyPositions(points) + agent.CopyCorners(points)
                    + crowd.CopyEvents(events) + mesh.CopyPolygons(new Box(At(1, 1), At(9, 9)), polygons);
            }
            for (int number = 0; number < 40; number++) Frame(number);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int number = 0; number < 200; number++) Check(Frame(number) > 3);
            Check(GC.GetAllocatedBytesForCurrentThread() == before);
            Check(search.ToPath().Points.Length > 0 && GC.GetAllocatedBytesForCurrentThread() > before);
        }
    }
}
