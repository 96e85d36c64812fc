using System.Collections.Generic;

namespace Waymesh
{
    /// <summary>How a level's file is read.</summary>
    public sealed class ReadSettings
    {
        /// <summary>
        /// Patterns, with * for any text, for the names of a Quake map's faces that are always solid.
        /// </summary>
        public IReadOnlyList<string>? Solid { get; set; }

        /// <summary>Patterns for those that are passable.</summary>
        public IReadOnlyList<string>? Passable { get; set; }

        /// <summary>Where a glTF file may have buffers, besides its own folder.</summary>
        public IReadOnlyList<string>? AllowedFolders { get; set; }

        internal static unsafe WmReadSettings* ToNative(ReadSettings? settings, Scratch scratch)
        {
            if (settings is null) return null;
            Native.wm_read_settings_init(out WmReadSettings own, (nuint)sizeof(WmReadSettings));
            own.solid = scratch.Texts(settings.Solid, nameof(Solid), out own.solid_count);
            own.passable = scratch.Texts(settings.Passable, nameof(Passable), out own.passable_count);
            own.allowed_folders =
                scratch.Texts(settings.AllowedFolders, nameof(AllowedFolders), out own.allowed_folders_count);
            return scratch.Copy(own);
        }
    }
}
