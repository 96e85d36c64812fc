using System;

namespace Waymesh
{
    /// <summary>A grid of cells, each with a cost. A cost is above 0, and infinity blocks.</summary>
    public sealed unsafe class CostGrid : IDisposable
    {
        /// <summary>From a cost for each cell, row by row.</summary>
        public CostGrid(int width, int height, ReadOnlySpan<float> costs)
        {
            (nuint columns, nuint rows) = (Values.Count(width, nameof(width)), Values.Count(height, nameof(height)));
            if (costs.Length != (long)width * height)
            {
                throw new ArgumentException("Each cell needs one cost.", nameof(costs));
            }
            fixed (float* first = costs) Handle = Native.wm_grid_new(columns, rows, first);
        }

        internal WmGrid Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>Changes a cell's cost.</summary>
        public void SetCost((int X, int Y) cell, float cost) => Native.wm_grid_set_cost(Handle, Cell(cell), cost);

        /// <summary>
        /// Writes the cheapest path's start, turns and goal, and gives their number, which is 0 if there is no path.
        /// </summary>
        public int Find(
            (int X, int Y) from, (int X, int Y) to, Span<(int X, int Y)> buffer, out double cost, bool diagonals = true)
        {
            using var scratch = Scratch.Rent();
            var cells = new Span<WmCell>(scratch.Room<WmCell>(buffer.Length), buffer.Length);
            int count = Native.wm_grid_path(Handle, Cell(from), Cell(to), diagonals, out cost, cells);
            Lists.CheckRoom(buffer, count);
            return Lists.CopyTo<WmCell, (int, int)>(cells.Slice(0, count), buffer, static cell => (cell.x, cell.y));
        }

        /// <summary>
        /// A mesh of the open cells. Cell (x, y) becomes the square from (x, 0, y) to (x + 1, 0, y + 1), times the
        /// size.
        /// </summary>
        public NavMesh ToMesh(double cellSize = 1) => new(Native.wm_grid_to_mesh(Handle, cellSize));

        private static WmCell Cell((int X, int Y) cell) => new() { x = cell.X, y = cell.Y };
    }
}
