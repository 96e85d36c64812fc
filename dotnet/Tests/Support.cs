using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Waymesh.Tests
{
    internal static class Support
    {
        public static Vector3 At(float x, float z) => new(x, 0, z);

        public static void Check(bool holds, [CallerLineNumber] int line = 0)
        {
            if (!holds) throw new InvalidOperationException($"line {line} does not hold");
        }

        public static bool Near(double found, double expected) => Math.Abs(found - expected) < 0.05;

        public static bool Near(Vector3? found, Vector3 expected, double tolerance = 0.05) =>
            found is Vector3 point && Vector3.Distance(point, expected) < tolerance;

        public static T Throws<T>(Action call, string words = "") where T : Exception
        {
            try
            {
                call();
            }
            catch (T error) when (error.GetType() == typeof(T) && error.Message.Contains(words))
            {
                return error;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} that says \"{words}\"");
        }

        public static BakeSettings Settings() => new() { Radius = 0.5, TileSize = 8 };

        /// <summary>A floor of 20 by 10.</summary>
        public static Level Floor()
        {
            var level = new Level();
            level.Add(new[] { At(0, 0), At(0, 10), At(20, 10), At(20, 0) }, new[] { 0, 1, 2, 0, 2, 3 });
            return level;
        }

        public static NavMesh Mesh()
        {
            using Level level = Floor();
            return level.Bake(Settings());
        }

        /// <summary>Across the whole floor.</summary>
        public static Volume Wall() => Volume.Box(new(9, -1, -1), new(11, 2, 11));

        public static List<CrowdEvent> Walk(Crowd crowd, int seconds)
        {
            var all = new List<CrowdEvent>();
            for (int step = 0; step < 10 * seconds; step++)
            {
                var events = new CrowdEvent[crowd.Step(0.1)];
                crowd.CopyEvents(events);
                all.AddRange(events);
            }
            return all;
        }
    }
}
