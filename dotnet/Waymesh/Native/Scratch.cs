using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

namespace Waymesh
{
    /// <summary>
    /// What the structs of one call point to: copies outside the garbage collector's heap, and the handles that are
    /// held. Each thread reuses one, so it makes no garbage.
    /// </summary>
    internal sealed unsafe class Scratch : IDisposable
    {
        private static readonly UTF8Encoding Strict =
            new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

        [ThreadStatic]
        private static Scratch? spare;

        private readonly List<IntPtr> blocks = new();
        private readonly List<Use> uses = new();

        public static Scratch Rent()
        {
            Scratch rented = spare ?? new Scratch();
            spare = null;
            return rented;
        }

        public T* Room<T>(int count) where T : unmanaged
        {
            blocks.Add(Marshal.AllocHGlobal((IntPtr)checked((long)count * sizeof(T) + 1)));
            return (T*)blocks[blocks.Count - 1];
        }

        public T* Copy<T>(T value) where T : unmanaged
        {
            T* copy = Room<T>(1);
            *copy = value;
            return copy;
        }

        public WmPoint* Points(ReadOnlySpan<Vector3> points)
        {
            WmPoint* copy = Room<WmPoint>(points.Length);
            for (int index = 0; index < points.Length; index++) copy[index] = points[index];
            return copy;
        }

        public WmBytes Bytes(ReadOnlySpan<byte> bytes)
        {
            byte* copy = Room<byte>(bytes.Length);
            bytes.CopyTo(new Span<byte>(copy, bytes.Length));
            return new() { data = copy, length = (nuint)bytes.Length };
        }

        public double* Matrix(Matrix4x4 matrix)
        {
            double* copy = Room<double>(16);
            for (int index = 0; index < 16; index++) copy[index] = ((float*)&matrix)[index];
            return copy;
        }

        /// <summary>As UTF-8, with a zero at the end that is not counted.</summary>
        public byte* Text(string text, out nuint length)
        {
            int count = Strict.GetByteCount(text);
            byte* copy = Room<byte>(count + 1);
            copy[Strict.GetBytes(text, new Span<byte>(copy, count))] = 0;
            length = (nuint)count;
            return copy;
        }

        public byte* Text(string text, string name) => Errors.NotNull(text, name).IndexOf('\0') < 0
            ? Text(text, out _)
            : throw new ArgumentException("It cannot hold a zero character.", name);

        public byte** Texts(IReadOnlyList<string>? texts, string name, out nuint count)
        {
            int length = texts?.Count ?? 0;
            byte** copy = (byte**)Room<IntPtr>(length);
            for (int index = 0; index < length; index++) copy[index] = Text(texts![index], name);
            count = (nuint)length;
            return copy;
        }

        public IntPtr Hold(Handle? handle)
        {
            uses.Add(Use.ToRead(handle));
            return uses[uses.Count - 1].Pointer;
        }

        public void Dispose()
        {
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
            foreach (Use use in uses) use.Dispose();
            blocks.Clear();
            uses.Clear();
            spare = this;
        }
    }
}
