using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Waymesh
{
    /// <summary>Marks a method that C calls. Ahead-of-time compilers know the attribute by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>
    /// What a callback needs, for the length of one call. No exception may unwind through C, so the first is kept, and
    /// thrown again when this is disposed.
    /// </summary>
    internal abstract unsafe class Callback : IDisposable
    {
        private GCHandle self;
        private ExceptionDispatchInfo? thrown;

        protected Callback() => self = GCHandle.Alloc(this);

        public void* Context => (void*)GCHandle.ToIntPtr(self);

        protected bool HasFailed => thrown != null;

        public void Dispose()
        {
            self.Free();
            thrown?.Throw();
        }

        protected static T Of<T>(IntPtr context) where T : Callback => (T)GCHandle.FromIntPtr(context).Target;

        protected void Keep(Exception error) => thrown ??= ExceptionDispatchInfo.Capture(error);
    }
}
