using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using static Waymesh.Tests.Support;

namespace Waymesh.Tests
{
    /// <summary>
    /// Every setting, and a whole job, give the bytes that they give in Rust. crates/waymesh-binding describes the
    /// cases.
    /// </summary>
    internal static class ReferenceTests
    {
        private static readonly string Folder = Environment.GetEnvironmentVariable("WAYMESH_REFERENCE") + "/";

        private static readonly (Vector3 From, Vector3 To)[] Trips = File.ReadAllLines(Folder + "trips.txt")
            .Select(line => Numbers(line.Replace(' ', ',')))
            .Select(numbers => (Point(numbers, 0), Point(numbers, 3)))
            .ToArray();

        public static void EachCaseHasTheBytesOfRust()
        {
            string[] cases = File.ReadAllLines(Folder + "cases.txt");
            var wrong = cases.Where(line => line.Split(' ') is var words
                && !Run(words[0], words[2..]).SequenceEqual(File.ReadAllBytes(Folder + words[1]))).ToList();
            if (wrong.Count > 0) throw new InvalidOperationException("other bytes for " + string.Join(", ", wrong));
            Check(cases.Length > 90);
        }

        private static byte[] Run(string job, string[] values)
        {
            using Level level = Level.Open(Folder + "level.obj");
            using NavMesh mesh = NavMesh.Open(Folder + "mesh.wm");
            using var crowd = new Crowd(mesh);
            switch (job)
            {
                case "bake":
                    return level.Bake(With(new BakeSettings(), values)).ToBytes();
                case "import":
                    return NavMesh.Import(Folder + "floors.obj", With(new ImportSettings(), values)).ToBytes();
                case "part":
                    Vector3[] corners = { new(0, 3, 0), new(6, 3, 0), new(0, 3, 6) };
                    level.Add(corners, new[] { 0, 1, 2 }, With(new PartSettings(), values));
                    return level.Bake().ToBytes();
                case "path":
                    return Paths(mesh, With(new PathOptions(), values));
                case "field":
                    var field = new FlowField(mesh, new Goal[] { Trips[0].From }, With(new FieldOptions(), values));
                    return Bytes(Trips.Select(trip => field.At(trip.From)?.Cost ?? double.PositiveInfinity));
                case "link":
                    mesh.Apply(
                        Edit.Link(1, (At(2, 2), At(4, 2)), (At(2, 6), At(4, 6)), With(new LinkSettings(), values)));
                    return mesh.ToBytes();
                case "agent":
                    crowd.Add(Trips[0].From, With(new AgentSettings(), values));
                    return crowd.ToBytes();
                case "formation":
                    crowd.AddGroup(With(new FormationSettings { Kind = FormationKind.Line }, values));
                    return crowd.ToBytes();
                case "streamer":
                    var streamer = new Streamer(9, mesh.Clone().GetTileBytes, With(new StreamerSettings(), values));
                    streamer.Update(mesh, new[] { Trips[0].From });
                    streamer.Update(mesh, new[] { Trips[0].To });
                    return mesh.ToBytes();
                case "walk":
                    return Patrols(new Crowd(level.Bake()));
                default:
                    throw new InvalidOperationException($"{job} is no job");
            }
        }

        private static byte[] Paths(NavMesh mesh, PathOptions options)
        {
            using var search = new Search(options);
            var (numbers, points) = (new List<double>(), new double[3000]);
            foreach ((Vector3 from, Vector3 to) in Trips)
            {
                numbers.Add(search.Find(mesh, from, to).Cost);
                numbers.AddRange(points[..(3 * search.CopyPoints(points))]);
            }
            return Bytes(numbers);
        }

        private static byte[] Patrols(Crowd crowd)
        {
            foreach ((Vector3 from, Vector3 to) in Trips)
            {
                crowd.Add(from).SetDestination(Destination.Patrol(new[] { from, to }));
            }
            for (int step = 0; step < 1000; step++) crowd.Step(1.0 / 32);
            return crowd.ToBytes();
        }

        private static T With<T>(T settings, string[] values)
        {
            foreach (string[] parts in values.Select(value => value.Split(':', '=')))
            {
                PropertyInfo property = typeof(T).GetProperties()
                    .Single(own => own.Name.Equals(parts[0].Replace("_", ""), StringComparison.OrdinalIgnoreCase));
                Type type = Nullable.GetUnderlyingType(property.PropertyType) ?? property.PropertyType;
                property.SetValue(settings, Value(parts[1], parts[2], type));
            }
            return settings;
        }

        private static object Value(string kind, string text, Type type) => kind switch
        {
            "word" => Enum.Parse(type, text, ignoreCase: true),
            "number" or "whole" or "flag" or "text" => Convert.ChangeType(text, type, CultureInfo.InvariantCulture),
            _ => Compound(kind, Numbers(text)),
        };

        private static object Compound(string kind, float[] all)
        {
            var filter = new Filter();
            filter.SetCost(0, all[0]);
            return kind switch
            {
                "filter" => filter,
                "pair" => ((double)all[0], (double)all[1]),
                "point" => Point(all, 0),
                "points" => new[] { Point(all, 0) },
                "bounds" => new Box(Point(all, 0), Point(all, 3)),
                "transform" => MemoryMarshal.Cast<float, Matrix4x4>(all)[0],
                "areas" => new[] { new Area(Volume.Box(Point(all, 0), Point(all, 3)), (byte)all[6]) },
                _ => throw new InvalidOperationException($"{kind} is no type"),
            };
        }

        private static float[] Numbers(string text) =>
            Array.ConvertAll(text.Split(','), number => float.Parse(number, CultureInfo.InvariantCulture));

        private static Vector3 Point(float[] numbers, int first) =>
            new(numbers[first], numbers[first + 1], numbers[first + 2]);

        private static byte[] Bytes(IEnumerable<double> numbers) => numbers.SelectMany(BitConverter.GetBytes).ToArray();
    }
}
