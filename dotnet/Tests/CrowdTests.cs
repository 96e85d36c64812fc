using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static Waymesh.Tests.Support;

namespace Waymesh.Tests
{
    internal static class CrowdTests
    {
        public static void EachEventTellsItsDetail()
        {
            using NavMesh mesh = Mesh();
            mesh.Apply(
                Edit.Obstacle(1, Wall()), Edit.Link(2, At(7, 5), At(13, 5), new LinkSettings { Id = 9, Kind = 3 }));
            using var crowd = new Crowd(mesh);
            Agent climber = crowd.Add(At(5, 5), new AgentSettings { WaitingAtLinks = true });
            Agent guard = crowd.Add(At(16, 1));
            climber.SetDestination(At(15, 5));
            guard.SetDestination(Destination.Patrol(new[] { At(16, 1), At(18, 1) }));
            List<CrowdEvent> events = Walk(crowd, 3);
            Check(events.Single(own => own.Kind == EventKind.ReachedLink) is { Link: { Id: 9, Kind: 3 } } reached
                && reached.Agent == climber);
            Check(events.Any(own => own.Point == 1 && own.Agent == guard) && Near(climber.Link?.To, At(13, 5)));
            climber.FinishLink();
            Check(Walk(crowd, 3).Any(own => own.State == State.Arrived) && Near(climber.Position, At(15, 5), 0.2));
        }

        public static void AnAgentNamesWhoBlocksIt()
        {
            using var builder = new MeshBuilder();
            builder.Add(new[] { At(0, 0), At(20, 0), At(20, 0.2f), At(0, 0.2f) });
            using var crowd = new Crowd(builder.Build());
            Agent walker = crowd.Add(At(2, 0.1f)), player = crowd.AddBody(At(6, 0.1f), 0.5, 1.8);
            walker.SetDestination(At(18, 0.1f));
            Check(Walk(crowd, 15).Any(own => own.By == player) && walker.Blocker == player && player.IsBody);
        }

        public static void EachKindOfDestinationIsReached()
        {
            using NavMesh mesh = Mesh();
            using var search = new Search();
            using var crowd = new Crowd(mesh);
            Agent[] all = Enumerable.Range(0, 5).Select(row => crowd.Add(At(2, 1 + (2 * row)))).ToArray();
            search.Find(mesh, At(2, 5), At(12, 5));
            all[0].SetDestination(Destination.AnyOf(At(18, 1), At(8, 1)).Facing(-Vector3.UnitX).Urgent());
            all[1].SetDestination(Destination.Through(new[] { At(6, 3), At(10, 3) }));
            all[2].SetDestination(Destination.Along(search));
            all[3].SetField(new FlowField(mesh, new Goal[] { At(16, 7) }));
            all[4].SetDestination(Destination.Follow(all[3]));
            Walk(crowd, 1);
            Check(all[2].CopyCorners(new Vector3[9]) > 0 && all[2].RemainingDistance > 5 && all[2].Velocity.X > 1);
            Walk(crowd, 12);
            var positions = new Vector3[crowd.Count];
            crowd.CopyPositions(positions);
            Vector3[] goals = { At(8, 1), At(10, 3), At(12, 5), At(16, 7) };
            Check(goals.Select((goal, index) => Near(positions[index], goal, 0.4)).All(isNear => isNear));
            Check(Near(positions[4], positions[3], 2.5) && Near(all[0].Facing, -Vector3.UnitX)
                && Near(all[1].Destination, goals[1]));
        }

        public static void AGroupKeepsItsSlotsAcrossSavingAndIsMeasured()
        {
            using NavMesh mesh = Mesh();
            using var first = new Crowd(mesh);
            Vector2[] slots = { new(-2, 0), new(2, 0) };
            Group group = first.AddGroup(new FormationSettings { Slots = slots });
            Throws<WaymeshException>(() => first.AddGroup(new() { Kind = FormationKind.Line, Files = 2 }), "files");
            first.Add(At(2, 4)).Join(group);
            first.Add(At(2, 6), new AgentSettings { Pedestrian = true }).Join(group);
            group.SetDestination(Destination.To(At(15, 5)).Facing(Vector3.UnitX));
            Walk(first, 1);

            using Crowd crowd = Crowd.FromBytes(first.ToBytes(), mesh);
            using var meter = new FlowMeter(crowd, At(10, 0), At(10, 10));
            for (int step = 0; step < 200; step++)
            {
                crowd.Step(0.1);
                meter.Record(0.1);
            }
            Agent[] members = crowd.GetGroup(group.Id).GetMembers();
            Check(crowd.GetGroups().Single().State == State.Arrived && members[0].Group?.Id == group.Id);
            Check(Near(members[0].Position, At(15, 3), 0.4) && Near(members[1].Position, At(15, 7), 0.4)
                && members[1].Speed == 1.34);
            Check(meter.GetCrossings().Length == 2);
            Density density = crowd.MeasureDensity(new[] { At(14, 0), At(16, 0), At(16, 10), At(14, 10) });
            Check(density is { Count: 2, PerArea: > 0.099 and < 0.101 });
            Throws<ArgumentException>(() => members[0].Join(group), "not of this crowd");
        }
    }
}
