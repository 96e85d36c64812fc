using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>Notes when each agent first crosses a line, in either direction.</summary>
    public sealed class FlowMeter : IDisposable
    {
        private readonly Crowd crowd;

        /// <summary>Starts to watch the line between two points of the ground.</summary>
        public FlowMeter(Crowd crowd, Vector3 from, Vector3 to)
        {
            this.crowd = Errors.NotNull(crowd, nameof(crowd));
            Handle = Native.wm_flow_meter_new(crowd.Handle, from, to);
        }

        /// <summary>
        /// How many cross in a second, over the middle four fifths of them. It is null until enough have crossed.
        /// </summary>
        public double? Flow
        {
            get
            {
                Native.wm_flow_meter_flow(Handle, out double flow);
                return Values.Known(flow);
            }
        }

        internal WmFlowMeter Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>Looks at the crowd after a step of so many seconds.</summary>
        public void Record(double seconds) => Native.wm_flow_meter_record(Handle, crowd.Handle, seconds);

        /// <summary>The second at which each has crossed, in order.</summary>
        public double[] GetCrossings() => Lists.ToArray<WmFlowMeter, double>(Handle, Native.wm_flow_meter_crossings);
    }

    /// <summary>The agents within an outline at one moment.</summary>
    public readonly struct Density
    {
        internal Density(WmDensity own)
        {
            Count = (int)own.count;
            PerArea = own.density;
            Speed = own.speed;
        }

        /// <summary>How many they are.</summary>
        public int Count { get; }

        /// <summary>The same for each square unit.</summary>
        public double PerArea { get; }

        /// <summary>Their mean speed.</summary>
        public double Speed { get; }
    }
}
