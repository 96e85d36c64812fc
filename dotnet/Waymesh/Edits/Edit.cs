using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// A change for <see cref="NavMesh.Apply"/>. An obstacle, an area or a link replaces what had its name.
    /// </summary>
    public sealed unsafe class Edit
    {
        private Edit(Action<WmEdits, Scratch> addTo) => AddTo = addTo;

        internal Action<WmEdits, Scratch> AddTo { get; }

        /// <summary>Takes away the ground where the agent would touch a volume.</summary>
        public static Edit Obstacle(EditName name, Volume volume)
        {
            Errors.NotNull(volume, nameof(volume));
            return new((list, scratch) =>
                Native.wm_edits_add_obstacle(list, name.ToNative(scratch), scratch.Copy(volume.ToNative(scratch))));
        }

        /// <summary>Gives the ground in a volume an area id, flags or both. With no id, it keeps its own.</summary>
        public static Edit Area(EditName name, Volume volume, byte? id = null, ushort flags = 0)
        {
            var area = new Area(volume, id, flags);
            return new((list, scratch) =>
                Native.wm_edits_add_area(list, name.ToNative(scratch), scratch.Copy(area.ToNative(scratch))));
        }

        /// <summary>
        /// Adds an off-mesh link, such as a jump or a ladder. Its settings are read when it is applied.
        /// </summary>
        public static Edit Link(EditName name, Vector3 from, Vector3 to, LinkSettings? settings = null) =>
            new((list, scratch) =>
                Native.wm_edits_add_link(
                    list, name.ToNative(scratch), from, to, LinkSettings.ToNative(settings, scratch)));

        /// <summary>Adds one between two segments, such as a ledge and the ground below it.</summary>
        public static Edit Link(
            EditName name,
            (Vector3 Start, Vector3 End) from,
            (Vector3 Start, Vector3 End) to,
            LinkSettings? settings = null)
        {
            Vector3[] ends = { from.Start, from.End, to.Start, to.End };
            return new((list, scratch) =>
            {
                WmPoint* first = scratch.Points(ends);
                WmLinkSettings* own = LinkSettings.ToNative(settings, scratch);
                Native.wm_edits_add_edge_link(list, name.ToNative(scratch), first, first + 2, own);
            });
        }

        /// <summary>Moves what has a name.</summary>
        public static Edit Shift(EditName name, Vector3 offset) =>
            new((list, scratch) => Native.wm_edits_shift(list, name.ToNative(scratch), offset));

        /// <summary>Sets an area's or a link's flags.</summary>
        public static Edit Flags(EditName name, ushort flags) =>
            new((list, scratch) => Native.wm_edits_set_flags(list, name.ToNative(scratch), flags));

        /// <summary>Switches a link on or off.</summary>
        public static Edit Enable(EditName name, bool isEnabled) =>
            new((list, scratch) => Native.wm_edits_enable(list, name.ToNative(scratch), isEnabled));

        /// <summary>Takes away what has a name.</summary>
        public static Edit Remove(EditName name) =>
            new((list, scratch) => Native.wm_edits_remove(list, name.ToNative(scratch)));

        /// <summary>Takes away every obstacle, area and link.</summary>
        public static Edit Clear() => new((list, _) => Native.wm_edits_remove_all(list));
    }
}
