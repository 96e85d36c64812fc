using System.Numerics;

namespace Waymesh
{
    /// <summary>
    /// How finished polygons become a mesh. A Detour tile set is taken as it is, with none of these changed.
    /// </summary>
    public sealed class ImportSettings
    {
        /// <summary>The up direction. Default: +y, or a level's own.</summary>
        public Vector3? Up { get; set; }

        /// <summary>
        /// How far apart vertices may be and still be joined. Default: enough for the rounding of floats.
        /// </summary>
        public double? Weld { get; set; }

        /// <summary>Whether neighbours become one polygon wherever that is convex.</summary>
        public bool Merging { get; set; }

        /// <summary>Cuts the polygons into tiles, which makes edits cheaper. 0 makes one tile.</summary>
        public double TileSize { get; set; }

        internal static unsafe WmImportSettings* ToNative(ImportSettings? settings, Scratch scratch)
        {
            if (settings is null) return null;
            Native.wm_import_settings_init(out WmImportSettings own, (nuint)sizeof(WmImportSettings));
            own.up = Values.Direction(settings.Up, nameof(Up));
            own.weld = Values.Auto(settings.Weld, nameof(Weld));
            own.merging = Values.Bit(settings.Merging);
            own.tile_size = settings.TileSize;
            return scratch.Copy(own);
        }
    }
}
