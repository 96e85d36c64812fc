using System.Collections.Generic;

namespace Waymesh
{
    /// <summary>The warnings and times of a bake.</summary>
    public sealed class BakeReport
    {
        private BakeReport(WmReport report)
        {
            Warnings = Lists.Read<WmReport, WmWarning>(report, Native.wm_report_warnings)
                .Map(own => new BakeWarning(own));
            Stages = Lists.Read<WmReport, WmStageTime>(report, Native.wm_report_stages).Map(own => new StageTime(own));
        }

        /// <summary>The likely mistakes.</summary>
        public IReadOnlyList<BakeWarning> Warnings { get; }

        /// <summary>The stages that ran, in order.</summary>
        public IReadOnlyList<StageTime> Stages { get; }

        internal static BakeReport Take(WmReport report)
        {
            using (report) return new(report);
        }
    }

    /// <summary>Something that did not stop a bake, but is likely a mistake.</summary>
    public readonly struct BakeWarning
    {
        internal unsafe BakeWarning(WmWarning own)
        {
            Kind = Values.Text(own.kind);
            Message = Values.Text(own.message);
        }

        /// <summary>A word for programs, such as "up_direction".</summary>
        public string Kind { get; }

        /// <summary>A sentence for people.</summary>
        public string Message { get; }

        /// <inheritdoc/>
        public override string ToString() => Message;
    }

    /// <summary>What a stage of a bake took.</summary>
    public readonly struct StageTime
    {
        internal unsafe StageTime(WmStageTime own)
        {
            Name = Values.Text(own.name);
            Seconds = own.seconds;
        }

        /// <summary>Such as "erosion".</summary>
        public string Name { get; }

        /// <summary>Added up over all tiles.</summary>
        public double Seconds { get; }
    }
}
