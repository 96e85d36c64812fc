using System;
using System.IO;

namespace Waymesh
{
    /// <summary>
    /// A level, a file's content, a point or a setting cannot be used. The message says what is wrong, and where.
    /// </summary>
    public sealed class WaymeshException : Exception
    {
        internal WaymeshException(Status status, string message) : base(message) => Status = status;

        /// <summary>What kind of error it is.</summary>
        public Status Status { get; }
    }

    /// <summary>The C library's statuses as exceptions.</summary>
    internal static unsafe class Errors
    {
        /// <summary>A short buffer is no error here, since the caller gets the count that is needed.</summary>
        public static void Check(Status status)
        {
            if (status != Status.Ok && status != Status.ShortBuffer)
            {
                throw Of(status, Values.Text(Imports.wm_last_error()));
            }
        }

        public static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        private static Exception Of(Status status, string message) => status switch
        {
            Status.BadArgument => new ArgumentException(message),
            Status.Io => new IOException(message),
            Status.Cancelled => new OperationCanceledException(message),
            _ => new WaymeshException(status, message),
        };
    }
}
