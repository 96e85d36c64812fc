using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Waymesh
{
    /// <summary>C's bool.</summary>
    internal readonly struct Flag
    {
        private readonly byte value;

        public Flag(byte value) => this.value = value;

        public static implicit operator bool(Flag flag) => flag.value != 0;
    }

    internal partial struct WmPoint
    {
        public static implicit operator WmPoint(Vector3 point) => new() { x = point.X, y = point.Y, z = point.Z };

        public static implicit operator Vector3(WmPoint point) => new((float)point.x, (float)point.y, (float)point.z);
    }

    /// <summary>Small values on their way to and from C.</summary>
    internal static unsafe class Values
    {
        private const double LeftToWaymesh = -1;

        public static string Text(byte* first) => Marshal.PtrToStringUTF8((IntPtr)first);

        public static uint Bit(bool isSet) => isSet ? 1u : 0u;

        public static double? Known(double number) => double.IsNaN(number) ? null : number;

        public static nuint Count(long count, string name) =>
            count >= 0
                ? checked((nuint)count)
                : throw new ArgumentOutOfRangeException(name, count, "It cannot be negative.");

        /// <summary>For a setting where C takes 0 for null.</summary>
        public static long Positive(long? count, string name) =>
            count is null or > 0 ? count ?? 0 : throw Refused(name, count);

        /// <summary>For a setting where C takes -1 for null.</summary>
        public static double Auto(double? length, string name) =>
            length == LeftToWaymesh ? throw Refused(name, length) : length ?? LeftToWaymesh;

        /// <summary>For a setting where C takes zero for null.</summary>
        public static WmPoint Direction(Vector3? direction, string name) =>
            direction == Vector3.Zero ? throw Refused(name, direction) : direction ?? Vector3.Zero;

        private static WaymeshException Refused(string name, object value) =>
            new(Status.Setting, $"{name} cannot be {value}; leave it null for its default");
    }
}
