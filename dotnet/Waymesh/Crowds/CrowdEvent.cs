namespace Waymesh
{
    /// <summary>Something that has happened to an agent. What its kind does not have is null.</summary>
    public readonly struct CrowdEvent
    {
        internal CrowdEvent(Crowd crowd, in WmEvent own, int number)
        {
            Agent = new Agent(crowd, own.agent);
            Kind = own.kind;
            State = own.kind == EventKind.Became ? (State)own.detail : null;
            Point = own.kind == EventKind.Patrolled ? (int)own.detail : null;
            By = own.kind == EventKind.Blocked ? new Agent(crowd, own.detail) : null;
            Link = LinkOf(crowd, own.kind, number);
        }

        /// <summary>To whom.</summary>
        public Agent Agent { get; }

        /// <summary>What.</summary>
        public EventKind Kind { get; }

        /// <summary>The state that it is now in.</summary>
        public State? State { get; }

        /// <summary>The point of its patrol that it has reached, counted from 0.</summary>
        public int? Point { get; }

        /// <summary>The agent or body that blocks it.</summary>
        public Agent? By { get; }

        /// <summary>The link that it has queued at, reached or left.</summary>
        public Crossing? Link { get; }

        private static Crossing? LinkOf(Crowd crowd, EventKind kind, int number)
        {
            if (kind is not (EventKind.QueuedAtLink or EventKind.ReachedLink or EventKind.LeftLink)) return null;
            Native.wm_crowd_event_link(crowd.Handle, (nuint)number, out WmCrossing link);
            return new(link);
        }
    }
}
