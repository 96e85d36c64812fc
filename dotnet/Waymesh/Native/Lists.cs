using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Waymesh
{
    /// <summary>A call that writes a list if it fits, and returns its length either way.</summary>
    internal delegate int Fill<in TSource, T>(TSource source, Span<T> buffer);

    /// <summary>Lists that come from C. With static lambdas, only the arrays that are asked for are garbage.</summary>
    internal static class Lists
    {
        /// <summary>It lasts until this thread reads another list of the same type.</summary>
        public static ReadOnlySpan<T> Read<TSource, T>(TSource source, Fill<TSource, T> fill)
        {
            ref T[]? buffer = ref Kept<T>.Buffer;
            int count;
            while ((count = fill(source, buffer)) > (buffer?.Length ?? 0))
            {
                buffer = new T[Math.Max(count, unchecked(2 * count))];
            }
            return buffer.AsSpan(0, count);
        }

        /// <summary>For a list that may be large, and is not asked for in every frame.</summary>
        public static T[] ToArray<TSource, T>(TSource source, Fill<TSource, T> fill)
        {
            T[] all = Array.Empty<T>();
            for (int count; (count = fill(source, all)) != all.Length;) all = new T[count];
            return all;
        }

        public static TOut[] Map<T, TOut>(this ReadOnlySpan<T> list, Func<T, TOut> convert)
        {
            var all = new TOut[list.Length];
            list.CopyTo(all.AsSpan(), convert);
            return all;
        }

        public static int CopyTo<T, TOut>(this ReadOnlySpan<T> list, Span<TOut> buffer, Func<T, TOut> convert)
        {
            CheckRoom(buffer, list.Length);
            for (int index = 0; index < list.Length; index++) buffer[index] = convert(list[index]);
            return list.Length;
        }

        public static Vector3[] ToVectors(this ReadOnlySpan<WmPoint> points) =>
            points.Map(static point => (Vector3)point);

        public static int CopyVectors(this ReadOnlySpan<WmPoint> points, Span<Vector3> buffer)
        {
            CheckRoom(buffer, points.Length);
            for (int index = 0; index < points.Length; index++) buffer[index] = points[index];
            return points.Length;
        }

        /// <summary>Three for each point, whose count is returned.</summary>
        public static int CopyDoubles(this ReadOnlySpan<WmPoint> points, Span<double> buffer)
        {
            CheckRoom(buffer, 3 * points.Length);
            MemoryMarshal.Cast<WmPoint, double>(points).CopyTo(buffer);
            return points.Length;
        }

        public static void CheckRoom<T>(Span<T> buffer, long needed)
        {
            if (buffer.Length < needed)
            {
                throw new ArgumentException(
                    $"The buffer holds {buffer.Length}, but {needed} are needed.", nameof(buffer));
            }
        }

        private static class Kept<T>
        {
            [ThreadStatic]
            public static T[]? Buffer;
        }
    }
}
