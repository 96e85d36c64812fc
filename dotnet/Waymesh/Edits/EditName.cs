using System;
using System.Globalization;
using System.Text;

namespace Waymesh
{
    /// <summary>
    /// What an obstacle, an area or a link is called: a text, or a number such as the id of an entity. Either converts
    /// into one.
    /// </summary>
    public readonly struct EditName : IEquatable<EditName>
    {
        private EditName(string? text, ulong number)
        {
            Text = text;
            Number = number;
        }

        /// <summary>It is null if the name is a number.</summary>
        public string? Text { get; }

        /// <summary>It is 0 if the name is a text.</summary>
        public ulong Number { get; }

        /// <summary>A text.</summary>
        public static implicit operator EditName(string text) => new(Errors.NotNull(text, nameof(text)), 0);

        /// <summary>A number.</summary>
        public static implicit operator EditName(ulong number) => new(null, number);

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(EditName one, EditName other) => one.Equals(other);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(EditName one, EditName other) => !one.Equals(other);

        /// <inheritdoc/>
        public bool Equals(EditName other) => Text == other.Text && Number == other.Number;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is EditName other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Text, Number);

        /// <inheritdoc/>
        public override string ToString() => Text ?? Number.ToString(CultureInfo.InvariantCulture);

        internal static unsafe EditName Of(WmName own) =>
            new(own.text == null ? null : Encoding.UTF8.GetString(own.text, (int)own.length), own.number);

        internal unsafe WmName ToNative(Scratch scratch)
        {
            var own = new WmName { number = Number };
            if (Text != null) own.text = scratch.Text(Text, out own.length);
            return own;
        }
    }
}
