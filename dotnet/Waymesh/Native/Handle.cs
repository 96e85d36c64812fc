using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Waymesh
{
    /// <summary>
    /// An object of the C library. It keeps that library's rule, that a call which changes an object must be alone with
    /// it, and so turns what would be a crash into an exception.
    /// </summary>
    internal abstract class Handle : SafeHandle
    {
        private const int Changing = -1;

        /// <summary>How many calls read it, or <see cref="Changing"/>.</summary>
        private int users;

        /// <summary>A handle is not closed for as long as a call holds it.</summary>
        private volatile bool isDisposed;

        protected Handle(IntPtr made) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(made);

        public override bool IsInvalid => handle == IntPtr.Zero;

        private string Name => GetType().Name.Substring("Wm".Length);

        public IntPtr Enter(bool changes)
        {
            if (isDisposed) throw new ObjectDisposedException(Name);
            bool isHeld = false;
            DangerousAddRef(ref isHeld);
            for (int seen; (seen = Volatile.Read(ref users)) == 0 || (seen > 0 && !changes);)
            {
                int next = changes ? Changing : seen + 1;
                if (Interlocked.CompareExchange(ref users, next, seen) == seen) return handle;
            }
            DangerousRelease();
            throw new InvalidOperationException(
                $"The {Name} is in use by another call, and one of the two changes it. Give each thread its own.");
        }

        public void Leave(bool changes)
        {
            Interlocked.Add(ref users, changes ? 1 : -1);
            DangerousRelease();
        }

        protected abstract void Free();

        protected sealed override void Dispose(bool disposing)
        {
            isDisposed = true;
            base.Dispose(disposing);
        }

        protected sealed override bool ReleaseHandle()
        {
            Free();
            return true;
        }
    }

    /// <summary>Holds a handle for the length of a call. For null, the pointer is null.</summary>
    internal readonly struct Use : IDisposable
    {
        private readonly Handle? handle;
        private readonly bool changes;

        private Use(Handle? handle, bool changes)
        {
            Pointer = handle?.Enter(changes) ?? IntPtr.Zero;
            this.handle = handle;
            this.changes = changes;
        }

        public IntPtr Pointer { get; }

        public static Use ToRead(Handle? handle) => new(handle, changes: false);

        public static Use ToChange(Handle? handle) => new(handle, changes: true);

        public void Dispose() => handle?.Leave(changes);
    }
}
