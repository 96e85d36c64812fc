namespace Waymesh
{
    // Obstacles, areas and links.
    public sealed unsafe partial class NavMesh
    {
        /// <summary>Makes some edits in order, as one change: all of them, or none.</summary>
        public void Apply(params Edit[] edits)
        {
            using var scratch = Scratch.Rent();
            using WmEdits list = Native.wm_edits_new();
            foreach (Edit edit in Errors.NotNull(edits, nameof(edits)))
            {
                Errors.NotNull(edit, nameof(edits)).AddTo(list, scratch);
            }
            Native.wm_mesh_edit(Handle, list);
        }

        /// <summary>Makes the edits of a JSON list, as the program's edit command reads it.</summary>
        public void ApplyJson(string json)
        {
            using var scratch = Scratch.Rent();
            byte* text = scratch.Text(Errors.NotNull(json, nameof(json)), out nuint length);
            Native.wm_mesh_edit_json(Handle, text, length);
        }

        /// <summary>What it holds: obstacles and areas in the order of their adding, and then links.</summary>
        public (EditName Name, EditKind Kind)[] GetEdits()
        {
            // The texts are the mesh's own.
            using Use unchanged = Use.ToRead(Handle);
            return Lists.Read<WmMesh, WmNamed>(Handle, Native.wm_mesh_names)
                .Map(own => (EditName.Of(own.name), own.kind));
        }
    }
}
