using System;
using System.Numerics;

namespace Waymesh
{
    /// <summary>The arrangement in which a <see cref="Group"/> moves and stands.</summary>
    public sealed class FormationSettings
    {
        /// <summary>Its shape. Default: its slots or its files if it has any, and else as they stand.</summary>
        public FormationKind? Kind { get; set; }

        /// <summary>For <see cref="FormationKind.Files"/>, how many stand abreast.</summary>
        public int Files { get; set; }

        /// <summary>
        /// For <see cref="FormationKind.Slots"/>: how far each is to the right of the destination, and how far ahead.
        /// </summary>
        public Vector2[]? Slots { get; set; }

        /// <summary>From one member's centre to the next. Default: 3.5 times the widest's radius.</summary>
        public double? Spacing { get; set; }

        /// <summary>Whether members take whichever slots spare them from crossing. Default: they do.</summary>
        public bool Swapping { get; set; } = true;

        internal static unsafe WmFormationSettings* ToNative(FormationSettings? settings, Scratch scratch)
        {
            if (settings is null) return null;
            Native.wm_formation_settings_init(out WmFormationSettings own, (nuint)sizeof(WmFormationSettings));
            Vector2[] slots = settings.Slots ?? Array.Empty<Vector2>();
            own.slots = scratch.Room<double>(checked(2 * slots.Length));
            for (int slot = 0; slot < slots.Length; slot++)
            {
                (own.slots[2 * slot], own.slots[2 * slot + 1]) = (slots[slot].X, slots[slot].Y);
            }
            FormationKind implied = settings.Slots != null ? FormationKind.Slots
                : settings.Files != 0 ? FormationKind.Files
                : FormationKind.AsTheyStand;
            FormationKind kind = settings.Kind ?? implied;
            bool hasFiles = kind == FormationKind.Files || (kind != FormationKind.Slots && settings.Slots is null);
            own.count = Values.Count(hasFiles ? settings.Files : slots.Length, nameof(Files));
            own.kind = (uint)kind;
            own.spacing = Values.Auto(settings.Spacing, nameof(Spacing));
            own.swapping = Values.Bit(settings.Swapping);
            return scratch.Copy(own);
        }
    }
}
