// C#'s side of the race: for each line of input, one path after another, each copied out.

using System;
using System.Diagnostics;
using System.IO;
using System.Numerics;
using System.Runtime.InteropServices;
using Waymesh;

using NavMesh mesh = NavMesh.Open(args[0]);
using var search = new Search();
double[] numbers = MemoryMarshal.Cast<byte, double>(File.ReadAllBytes(args[1])).ToArray();
Vector3[] ends = MemoryMarshal.Cast<float, Vector3>(Array.ConvertAll(numbers, number => (float)number)).ToArray();
var points = new Vector3[100_000];

while (Console.ReadLine() != null)
{
    (double length, var clock) = (0, Stopwatch.StartNew());
    for (int start = 0; start < ends.Length; start += 2)
    {
        length += search.Find(mesh, ends[start], ends[start + 1]).Length;
        search.CopyPoints(points);
    }
    Console.WriteLine(FormattableString.Invariant($"[{clock.Elapsed.TotalSeconds:F9}, {length:R}]"));
}
