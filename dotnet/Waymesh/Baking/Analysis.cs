using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>Tells why a bake has holes, and why two points are not joined.</summary>
    public sealed unsafe class Analysis : IDisposable
    {
        /// <summary>A finding's texts are good only until the next question.</summary>
        private readonly object asking = new();

        /// <summary>Bakes a copy of a level. With a mesh, the answers heed that one's obstacles and links.</summary>
        public Analysis(Level level, BakeSettings? settings = null, NavMesh? mesh = null)
        {
            using var scratch = Scratch.Rent();
            WmBakeSettings* own = BakeSettings.ToNative(settings, scratch);
            Handle = Native.wm_analysis_new(Errors.NotNull(level, nameof(level)).Handle, own, mesh?.Handle);
        }

        internal WmAnalysis Handle { get; }

        /// <inheritdoc/>
        public void Dispose()
        {
            lock (asking) Handle.Dispose();
        }

        /// <summary>Why the agent cannot stand at a point, or null if it can.</summary>
        public Finding? Explain(Vector3 point)
        {
            lock (asking)
            {
                Native.wm_explain(Handle, point, out WmFinding found);
                return found.found ? new Finding(found) : null;
            }
        }

        /// <summary>Why it cannot walk from one point to another, or null if it can.</summary>
        public Finding? Explain(Vector3 from, Vector3 to)
        {
            lock (asking)
            {
                Native.wm_explain_between(Handle, from, to, out WmFinding found);
                return found.found ? new Finding(found) : null;
            }
        }
    }

    /// <summary>What stops the agent.</summary>
    public readonly struct Finding
    {
        internal unsafe Finding(WmFinding own)
        {
            Reason = Values.Text(own.reason);
            Message = Values.Text(own.message);
            Point = own.point;
        }

        /// <summary>A word for programs, such as "too_steep".</summary>
        public string Reason { get; }

        /// <summary>A sentence with the measures.</summary>
        public string Message { get; }

        /// <summary>Where it is.</summary>
        public Vector3 Point { get; }

        /// <inheritdoc/>
        public override string ToString() => Message;
    }
}
