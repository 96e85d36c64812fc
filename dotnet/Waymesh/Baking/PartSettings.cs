using System.Numerics;

namespace Waymesh
{
    /// <summary>What some triangles are to a level.</summary>
    public sealed class PartSettings
    {
        /// <summary>What <see cref="Level.Skip"/> and its like call them. Parts may share a name.</summary>
        public string? Name { get; set; }

        /// <summary>The area id of their ground.</summary>
        public byte Area { get; set; }

        /// <summary>Places them. If it mirrors, the outside stays outside.</summary>
        public Matrix4x4? Transform { get; set; }

        /// <summary>Whether they are in the way without being walkable.</summary>
        public bool Blocks { get; set; }

        /// <summary>Whether they are ground from either side. A closed solid stays solid.</summary>
        public bool DoubleSided { get; set; }

        internal static unsafe WmPartSettings* ToNative(PartSettings? settings, Scratch scratch)
        {
            if (settings is null) return null;
            Native.wm_part_settings_init(out WmPartSettings own, (nuint)sizeof(WmPartSettings));
            own.name = settings.Name is null ? null : scratch.Text(settings.Name, nameof(Name));
            own.area = settings.Area;
            own.transform = settings.Transform is Matrix4x4 matrix ? scratch.Matrix(matrix) : null;
            own.blocks = Values.Bit(settings.Blocks);
            own.double_sided = Values.Bit(settings.DoubleSided);
            return scratch.Copy(own);
        }
    }
}
