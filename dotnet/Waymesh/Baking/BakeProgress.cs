using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Waymesh
{
    /// <summary>Passes a bake's progress on, and its cancellation back.</summary>
    internal sealed unsafe class BakeProgress : Callback
    {
        private static readonly Signature Method = Tell;
        private static readonly IntPtr Pointer = Marshal.GetFunctionPointerForDelegate(Method);

        private readonly Action<int, int>? observer;
        private readonly CancellationToken cancellation;

        public BakeProgress(Action<int, int>? observer, CancellationToken cancellation)
        {
            this.observer = observer;
            this.cancellation = cancellation;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte Signature(IntPtr context, nuint done, nuint total);

        /// <summary>With nobody listening, the bake needs no thread of its own.</summary>
        public void Attach(WmBakeSettings* settings)
        {
            if (observer is null && !cancellation.CanBeCanceled) return;
            settings->progress = Pointer;
            settings->context = Context;
        }

        [MonoPInvokeCallback(typeof(Signature))]
        private static byte Tell(IntPtr context, nuint done, nuint total)
        {
            BakeProgress own = Of<BakeProgress>(context);
            try
            {
                own.observer?.Invoke((int)done, (int)total);
                own.cancellation.ThrowIfCancellationRequested();
            }
            catch (Exception error)
            {
                own.Keep(error);
            }
            return (byte)Values.Bit(!own.HasFailed);
        }
    }
}
