using System;
using System.Linq;
using System.Numerics;
using static Waymesh.Tests.Support;

namespace Waymesh.Tests
{
    internal static class AskingTests
    {
        public static void EveryQueryHeedsAFilter()
        {
            using NavMesh mesh = Mesh();
            using var filter = new Filter(avoidFlags: 4);
            mesh.Apply(Edit.Area("water", Wall(), id: 3, flags: 4));
            Check(mesh.HasLineOfSight(At(5, 5), At(15, 5), out _)
                && !mesh.HasLineOfSight(At(5, 5), At(15, 5), out Hit? end, filter)
                && Near(end?.Normal, -Vector3.UnitX));
            Check(Near(mesh.Nearest(At(9.5f, 5), filter: filter)?.Point, At(9, 5))
                && mesh.Nearest(At(-9, 5), 1) is null);
            Check(Near(mesh.Slide(At(5, 5), At(15, 7), filter)?.Point, At(9, 7)));
            Check(Near(mesh.NearestWall(At(8, 5), filter: filter)?.Point, At(9, 5)));
            Check(mesh.NearestPolygon(At(10, 5)) is { AreaId: 3, Flags: 4 }
                && mesh.NearestPolygon(At(10, 5), 9, filter)?.AreaId == 0);
            Check(Near(mesh.FloorUnder(new(5, 3, 5))?.Point, At(5, 5))
                && Near(mesh.Pick(new(0, 5, 5), new(1, -1, 0))?.Point, At(5, 5)));
            Check(mesh.SameIsland(At(5, 5), At(15, 5)));

            using var reach = new Reach(mesh, At(7, 5), 6, filter);
            using var sampler = new Sampler(reach, 1);
            Check(Near(reach.CostTo(At(3, 5)), 4) && double.IsInfinity(reach.CostTo(At(12, 5)))
                && reach.GetPolygons().Length > 0);
            Check(Enumerable.Range(0, 50).All(_ => sampler.Next()?.X <= 9));
            Check(Near(new Sampler(mesh, 1, within: (At(15, 5), 1)).Next(), At(15, 5), 1.01));
        }

        public static void EditsAreListedAndAreAllOrNothing()
        {
            using NavMesh mesh = Mesh();
            using var search = new Search();
            mesh.Apply(
                Edit.Obstacle("Tür", Wall()), Edit.Link(7, At(7, 5), At(13, 5), new LinkSettings { Id = 9, Arc = 1 }));
            Check(mesh.GetEdits()
                .SequenceEqual(new (EditName, EditKind)[] { ("Tür", EditKind.Obstacle), (7, EditKind.Link) }));
            Check(search.Find(mesh, At(2, 5), At(18, 5)).IsComplete
                && search.ToPath().Links.Single() is { Corner: 1, Crossing: { Id: 9, Arc: 1 } });
            Check(Throws<WaymeshException>(() => mesh.Apply(Edit.Remove("Tür"), Edit.Remove("gate")), "gate")
                .Status == Status.UnknownName);
            mesh.Apply(Edit.Enable(7, false));
            Check(search.Find(mesh, At(2, 5), At(18, 5)).Status == PathStatus.Unreachable);

            using NavMesh wider = mesh.ForRadius(1);
            mesh.Apply(Edit.Shift("Tür", At(0, 6)));
            wider.Follow(mesh);
            Check(search.Find(wider.WithIndex(), At(2, 8), At(18, 8)) is { IsComplete: true, Length: > 17 });
            mesh.Apply(Edit.Clear());
            Check(mesh.GetEdits().Length == 0);
        }

        public static void AllKindsOfSearchAgree()
        {
            using NavMesh mesh = Mesh();
            using var search = new Search();
            mesh.Apply(Edit.Obstacle(1, Volume.Prism(new[] { At(9, -1), At(11, -1), At(11, 7), At(9, 7) })));
            (Vector3 from, Vector3 to) = (At(2, 2), At(18, 2));
            double length = search.Find(mesh, from, to).Length;
            Check(length > 19 && search.CornerCount > 2 && Near(search.Moved.Goal, 0) && search.WholeCost is null);

            int slices = 0;
            for (search.Begin(mesh, from, to); !search.Advance(5);) slices++;
            Check(slices > 1 && search.Result.Length == length);
            Check(search.FindAll(mesh, new[] { (to, to), (from, to) })[1].Result.Length == length);
            var corridor = new PolygonId[64];
            int count = search.CopyCorridor(mesh, from, to, corridor);
            using var aStar = new Search(new PathOptions { Algorithm = Algorithm.AStar });
            Check(Near(
                search.Funnel(mesh, corridor.AsSpan(0, count), from, to).Length, aStar.Find(mesh, from, to).Length));
            Check(Near(new FlowField(mesh, new Goal[] { to }).At(from)!.Value.Cost, length));

            Goal[] goals = { to, Goal.Segment(At(0, 8), At(5, 8)), Volume.Cylinder(At(18, 8), 1, 2) };
            Check(Near(search.Find(mesh, from, goals, out int which).Length, 6) && which == 1);
            Check(Near(search.Find(mesh, from, Goal.Point(At(7, 2)).Within(2)).Length, 3));
        }

        public static void AFieldIsSpreadOverFramesAndFollowsEdits()
        {
            using NavMesh mesh = Mesh();
            using FlowField field = FlowField.Begin(mesh, new Goal[] { At(18, 5) });
            while (!field.Advance(10)) { }
            using FlowField before = field.Clone();
            mesh.Apply(
                Edit.Obstacle(1, Wall()), Edit.Link(2, At(7, 5), At(13, 5), new LinkSettings { Cost = 1, Id = 2 }));
            field.Update(mesh);
            var flows = new Flow?[3];
            field.CopyGrid(new(2, 1, 5), At(8, 0), At(0, 1), 3, 1, flows);
            Check(flows[0] is { Link: { Id: 2 } } flow && Near(flow.Cost, 11) && flows[1] is null
                && Near(flows[2]!.Value.Cost, 0));
            Check(Near(before.At(At(2, 5))!.Value.Cost, 16));
        }

        public static void PolygonsLeadToTheirNeighboursUntilTheyAreCarved()
        {
            using NavMesh mesh = Mesh();
            var (edges, polygons) = (new Edge[64], new Polygon[64]);
            Polygon own = mesh.NearestPolygon(At(4, 5))!.Value;
            Check(Near(mesh.GetPolygons().Sum(polygon => polygon.Area), mesh.GetInfo().Area)
                && mesh.GetTriangles().Length > 0);
            Check(mesh.CopyPolygons(new Box(new(3, -1, 4), new(4, 1, 5)), polygons) == 1 && polygons[0].Id == own.Id);
            PolygonId next = edges[..mesh.CopyEdges(own.Id, edges)].First(edge => edge.Kind == EdgeKind.Portal)
                .Neighbor!.Value;
            Check(edges[..mesh.CopyEdges(next, edges)].Any(edge => edge.Neighbor == own.Id));
            mesh.Apply(Edit.Obstacle(1, Volume.Cylinder(At(4, 5), 1, 2)));
            Throws<WaymeshException>(() => mesh.GetPolygon(own.Id), "before an edit");
        }

        public static void AGridAndADrawnMeshHavePaths()
        {
            using var grid = new CostGrid(3, 2, new[] { 1, float.PositiveInfinity, 1, 1, 1, 1 });
            var cells = new (int, int)[4];
            Check(grid.Find((0, 0), (2, 0), cells, out double cost, diagonals: false) == 4 && cells[1] == (0, 1)
                && cost == 4);
            Check(Near(grid.ToMesh(2).GetInfo().Area, 20));
            using var builder = new MeshBuilder();
            builder.Add(new[] { At(0, 0), At(9, 0), At(9, 9), At(0, 9) }, 0, new[] { At(1, 1), At(3, 1), At(1, 3) });
            Check(Near(builder.Build().GetInfo().Area, 79));
        }
    }
}
