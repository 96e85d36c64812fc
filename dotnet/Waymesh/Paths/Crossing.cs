using System.Numerics;

namespace Waymesh
{
    /// <summary>An off-mesh link as a path, a field or an agent takes it.</summary>
    public readonly struct Crossing
    {
        internal Crossing(in WmCrossing own)
        {
            Id = own.id;
            Kind = own.kind;
            From = own.from;
            To = own.to;
            Arc = Values.Known(own.arc);
        }

        /// <summary>The link's id.</summary>
        public ulong Id { get; }

        /// <summary>The link's kind.</summary>
        public byte Kind { get; }

        /// <summary>Where the way leaves the ground.</summary>
        public Vector3 From { get; }

        /// <summary>Where it lands.</summary>
        public Vector3 To { get; }

        /// <summary>For a jump, how far its top is over its higher end.</summary>
        public double? Arc { get; }
    }
}
