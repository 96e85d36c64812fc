using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Waymesh
{
    /// <summary>How tiles are streamed.</summary>
    public sealed class StreamerSettings
    {
        /// <summary>
        /// How much farther than the radius a tile must be to be unloaded. Default: half of its side.
        /// </summary>
        public double? Slack { get; set; }

        /// <summary>The most tiles that one update loads, which are the nearest. Default: no limit.</summary>
        public int? MostLoads { get; set; }

        internal static unsafe WmStreamerSettings* ToNative(StreamerSettings? settings, Scratch scratch)
        {
            if (settings is null) return null;
            Native.wm_streamer_settings_init(out WmStreamerSettings own, (nuint)sizeof(WmStreamerSettings));
            own.slack = Values.Auto(settings.Slack, nameof(Slack));
            if (settings.MostLoads is int most) own.most_loads = Values.Count(most, nameof(MostLoads));
            return scratch.Copy(own);
        }
    }

    /// <summary>
    /// Loads the tiles that are near some points, such as players and far units, and unloads the others.
    /// </summary>
    public sealed unsafe class Streamer
    {
        private readonly double radius;
        private readonly Func<Tile, byte[]?> fetch;
        private readonly StreamerSettings? settings;

        /// <summary>
        /// One for the tiles within a radius. The function gives a tile's bytes, or null if they are not ready, and
        /// then the next update asks again. It must not use the mesh.
        /// </summary>
        public Streamer(double radius, Func<Tile, byte[]?> fetch, StreamerSettings? settings = null)
        {
            this.radius = radius;
            this.fetch = Errors.NotNull(fetch, nameof(fetch));
            this.settings = settings;
        }

        /// <summary>
        /// Loads and unloads tiles for these points. If the function throws, no more tiles are fetched, and this throws
        /// the same.
        /// </summary>
        public Streamed Update(NavMesh mesh, ReadOnlySpan<Vector3> points)
        {
            using var scratch = Scratch.Rent();
            using var fetcher = new Fetcher(fetch, scratch);
            Native.wm_mesh_stream(
                Errors.NotNull(mesh, nameof(mesh)).Handle,
                scratch.Points(points),
                (nuint)points.Length,
                radius,
                StreamerSettings.ToNative(settings, scratch),
                Fetcher.Pointer,
                fetcher.Context,
                out WmStreamed done);
            return new(done);
        }

        private sealed class Fetcher : Callback
        {
            private static readonly Signature Method = Fetch;

            private readonly Func<Tile, byte[]?> fetch;
            private readonly Scratch scratch;

            public Fetcher(Func<Tile, byte[]?> fetch, Scratch scratch)
            {
                this.fetch = fetch;
                this.scratch = scratch;
            }

            [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
            private delegate void Signature(IntPtr context, WmTile* tile, WmBytes* bytes);

            public static IntPtr Pointer { get; } = Marshal.GetFunctionPointerForDelegate(Method);

            [MonoPInvokeCallback(typeof(Signature))]
            private static void Fetch(IntPtr context, WmTile* tile, WmBytes* bytes)
            {
                Fetcher own = Of<Fetcher>(context);
                try
                {
                    if (!own.HasFailed) *bytes = own.scratch.Bytes(own.fetch(Tile.Of(*tile)));
                }
                catch (Exception error)
                {
                    own.Keep(error);
                }
            }
        }
    }

    /// <summary>What streaming has done, in tiles.</summary>
    public readonly struct Streamed
    {
        internal Streamed(WmStreamed own)
        {
            Loaded = (int)own.loaded;
            Unloaded = (int)own.unloaded;
            Missing = (int)own.missing;
        }

        /// <summary>How many came.</summary>
        public int Loaded { get; }

        /// <summary>How many went.</summary>
        public int Unloaded { get; }

        /// <summary>How many within the radius are still not loaded.</summary>
        public int Missing { get; }
    }
}
